import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Listening, listenOnLoopback } from "../../examples/loopback";
import type { Dice } from "./dice";

const faults = ["dropped", "delayed", "duplicated", "failedAfterApplying"] as const;
const faultRate = 0.2;
/**
 * The share of charges that are applied but answered with 500 on every attempt. Assent must give up and refund them.
 */
const alwaysFailingRate = 0.03;
/** Longer than the payment step waits, so that a delayed charge lands after its retry or its undo. */
const delayMs = 2_500;

export type Tally = Record<(typeof faults)[number] | "untouched", number>;

interface Options {
  target: string;
  dice: Dice;
  /** Gives each call a key of its own, as a sender with no idempotency would. */
  randomKeys: boolean;
  /** Called with each call's number. The call is held until this resolves. */
  onCall(count: number): Promise<void>;
}

/** Stands between Assent and the shop. Closing it waits until every late copy has landed. */
export async function startProxy({ target, dice, randomKeys, onCall }: Options): Promise<Listening & { tally: Tally }> {
  const tally: Tally = { untouched: 0, dropped: 0, delayed: 0, duplicated: 0, failedAfterApplying: 0 };
  const relays: Promise<unknown>[] = [];
  let calls = 0;

  async function forward({ url, headers }: IncomingMessage, body: string): Promise<[status: number, body: string]> {
    const key = randomKeys ? randomUUID() : `${headers["idempotency-key"]}`;
    const undoes = headers["assent-undoes"]?.toString();
    const sent = { "idempotency-key": key, ...(undoes && { "assent-undoes": undoes }) };
    const reply = await fetch(target + url, { method: "POST", headers: sent, body });
    return [reply.status, await reply.text()];
  }

  function faultFor(call: number, path: string | undefined, body: string): keyof Tally {
    if (path === "/payments/charge" && dice(`curse ${JSON.parse(body).total}`) < alwaysFailingRate) {
      return "failedAfterApplying";
    }
    return faults[Math.floor((dice(`fault ${call}`) / faultRate) * faults.length)] ?? "untouched";
  }

  async function relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    const call = ++calls;
    const fault = faultFor(call, request.url, body);
    tally[fault]++;
    await onCall(call);

    if (fault === "dropped") return void response.destroy();
    if (fault === "delayed") await sleep(delayMs);
    const copyAfterMs = dice(`copy ${call}`) < 0.5 ? 0 : delayMs;
    const copy = fault === "duplicated" && sleep(copyAfterMs).then(() => forward(request, body));
    const [status, reply] = await forward(request, body);
    if (fault === "failedAfterApplying") response.writeHead(500).end();
    else response.writeHead(status).end(reply);
    await copy;
  }

  const server = await listenOnLoopback((request, response) => {
    relays.push(relay(request, response).catch(() => response.destroy()));
  });
  return {
    url: server.url,
    tally,
    async close(): Promise<void> {
      await server.close();
      await Promise.all(relays);
    },
  };
}
