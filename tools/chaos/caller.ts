import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import type { Dice } from "./dice";
import type { Server } from "./server";
import { until } from "./until";

/**
 * A call's time-out. It is shorter than the pause fault, so a paused process wakes up holding calls that were sent
 * again elsewhere.
 */
const patienceMs = 9_000;

export interface Call {
  path: string;
  input: object;
  as?: string;
  /** Gives each attempt's idempotency key. */
  key?(): string;
  /** Whether a 404 is to be expected. */
  mayBeGone?: boolean;
}

export type Answer<Data> = { data: Data; refused?: undefined } | { data?: undefined; refused: string };

interface Reply<Data> {
  result?: { data: Data };
  error?: { data: { reason: string } };
}

/**
 * A client that retries until it has an answer. It uses node:http, since the typed client would cost as much time as
 * Assent itself.
 */
export class Caller {
  /** The attempts that had to be retried, counted by cause. */
  readonly retries: Record<string, number> = {};
  /** Replies that no injected fault explains. */
  readonly surprises: string[] = [];
  private readonly agent = new Agent({ keepAlive: true });
  private attempts = 0;

  constructor(
    private readonly servers: Server[],
    private readonly options: { adminKey: string; dice: Dice; deadline: number },
  ) {}

  /** Tries any process until it has an answer. */
  async send<Data>(call: Call): Promise<Answer<Data>> {
    const { dice, deadline } = this.options;
    const answer = await until(deadline, () => {
      const ports = this.servers.flatMap(({ port }) => port ?? []);
      const port = ports[Math.floor(dice(`attempt ${this.attempts++}`) * ports.length)];
      return port ? this.attempt<Data>(port, call).catch(() => this.retry("no answer")) : undefined;
    });
    if (!answer) throw new Error(`The run was out of time before ${call.path} was answered`);
    return answer;
  }

  /** For a call that must not be refused. */
  async ask<Data>(path: string, input: object): Promise<Data> {
    const answer = await this.send<Data>({ path, input });
    if (answer.refused !== undefined) throw new Error(`${path} was refused: ${answer.refused}`);
    return answer.data;
  }

  private async attempt<Data>(port: number, call: Call): Promise<Answer<Data> | undefined> {
    const { path, input, as, key, mayBeGone } = call;
    const headers = {
      authorization: `Bearer ${this.options.adminKey}`,
      "content-type": "application/json",
      ...(as && { "assent-act-as": as }),
      ...(key && { "idempotency-key": key() }),
    };
    const to = { host: "127.0.0.1", port, path: `/api/trpc/${path}`, agent: this.agent, timeout: patienceMs };
    const sent = request({ ...to, method: "POST", headers }).end(JSON.stringify(input));
    sent.once("timeout", () => sent.destroy()).on("error", () => {});
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    const { statusCode: status } = response;
    const { result, error } = (await json(response).catch((cut: unknown) =>
      response.complete ? {} : Promise.reject(cut),
    )) as Reply<Data>;

    if (result) return { data: result.data };
    const reason = error?.data.reason ?? `${status}`;
    if (status === 503 && response.headers["retry-after"]) return this.retry(reason);
    const isExpected = status === 409 || reason === "REFUSED_BY_RULE" || (status === 404 && mayBeGone);
    if (!isExpected) this.surprises.push(`${path} got ${status} ${reason}`);
    return { refused: reason };
  }

  private retry(cause: string): undefined {
    this.retries[cause] = (this.retries[cause] ?? 0) + 1;
  }
}
