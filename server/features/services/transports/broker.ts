import { isTlsFailure } from "../../../machine/tls";
import { within } from "../../../runtime/deadline";
import type { Broker, BrokerClient, ReceiveReply } from "../../../runtime/extensions/broker";
import type { Reply } from "../call-job";
import type { OpenConnection } from "../connection-settings";
import { readMessage, secretsIn } from "../output";
import { type Attempt, blocked, type Call, type ConnectionTransport, headersOf } from "./transport";

/** A failure whose cause and effect a built-in client knows. Any other error in publishing may have had an effect. */
export class BrokerFailure extends Error {
  constructor(readonly reply: Reply) {
    super(`${reply.problem}: ${reply.message ?? "no details"}`);
  }
}

/** How long closing waits for the broker to confirm what has been published. */
const confirmWaitMs = 5_000;

/** Sends calls as messages, through one client that it connects when needed and replaces when it is lost. */
export class BrokerTransport implements ConnectionTransport {
  readonly repliesLater: boolean;
  private readonly secrets: string[];
  private readonly publishing = new Set<Promise<Reply>>();
  private client?: BrokerClient;
  private connecting?: Promise<BrokerClient>;

  constructor(
    private readonly broker: Broker,
    private readonly connection: OpenConnection,
  ) {
    const { auth, headers, replyQueue } = connection;
    this.repliesLater = Boolean(replyQueue);
    this.secrets = secretsIn([...Object.values(headers), auth?.type === "basic" ? auth.password : undefined]);
  }

  send(call: Call, attempt: Attempt): Promise<Reply> {
    const reply = this.publish(call, attempt).finally(() => this.publishing.delete(reply));
    this.publishing.add(reply);
    return reply;
  }

  test(): Promise<Reply> {
    return this.connected().then(
      () => ({ outcome: "applied", output: null }),
      (error) => this.notConnected(error),
    );
  }

  /** Ends when the connection to the broker is lost or closed. */
  async consume(receive: ReceiveReply): Promise<void> {
    await (await this.connected()).consume(receive);
  }

  async close(): Promise<void> {
    await within(confirmWaitMs, Promise.allSettled([this.connecting, ...this.publishing]));
    const client = this.connecting ?? this.client;
    this.client = undefined;
    try {
      await (await client)?.close();
    } catch {
      // The broker has gone already.
    }
  }

  /** An error's text, without the connection's secrets. */
  describe(error: unknown): string {
    return readMessage(error instanceof Error ? error.message : String(error), this.secrets);
  }

  private async publish(call: Call, { signal, onSend }: Attempt): Promise<Reply> {
    const { key, request, replyToken, body = "{}" } = call;
    if (key === undefined || request === undefined) return blocked("NOT_HTTP");
    const destination = destinationOf(call.path);
    if (destination === undefined) return blocked("BAD_DESTINATION");
    const { replyQueue } = this.connection;
    const headers = { ...this.connection.headers, ...headersOf(call) };
    if (replyQueue) headers["assent-reply-to"] = replyQueue;

    let client: BrokerClient;
    try {
      client = await this.connected();
      signal.throwIfAborted();
    } catch (error) {
      return this.notConnected(error);
    }
    try {
      onSend();
      await client.publish({ destination, key, request, headers, body, signal });
      return replyToken ? { outcome: "accepted" } : { outcome: "applied", output: null };
    } catch (error) {
      if (error instanceof BrokerFailure) return error.reply;
      return { outcome: "unknown", problem: "TRANSPORT_FAILED", message: this.describe(error) };
    }
  }

  /** Calls that find no client share one try at connecting. */
  private async connected(): Promise<BrokerClient> {
    if (this.client && !this.client.isClosed) return this.client;
    this.connecting ??= this.connect().finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  private async connect(): Promise<BrokerClient> {
    const { baseUrl, auth, ca, exchange, replyQueue } = this.connection;
    this.client = await this.broker({
      url: new URL(baseUrl),
      ...(auth?.type === "basic" && { username: auth.username, password: auth.password }),
      ca: ca ?? undefined,
      exchange: exchange ?? undefined,
      replyQueue: replyQueue ?? undefined,
    });
    return this.client;
  }

  private notConnected(error: unknown): Reply {
    if (error instanceof BrokerFailure) return error.reply;
    const code = (error as { code?: unknown } | null)?.code;
    if (typeof code !== "string") return { outcome: "unsent", problem: "UNREACHABLE", message: this.describe(error) };
    return isTlsFailure(code)
      ? blocked("TLS_FAILED", code)
      : { outcome: "unsent", problem: "UNREACHABLE", message: code };
  }
}

/** `/orders.create` goes to `orders.create`. A destination has no query, and AMQP allows it 255 bytes. */
function destinationOf(path = "/"): string | undefined {
  try {
    const destination = decodeURIComponent(path.slice(1));
    return path.includes("?") || Buffer.byteLength(destination) > 255 ? undefined : destination;
  } catch {
    return undefined;
  }
}
