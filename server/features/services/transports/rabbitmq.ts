import type { ChannelModel, ConfirmChannel, ConsumeMessage, Options } from "amqplib";
import { trusting } from "../../../machine/tls";
import type { BrokerClient, BrokerConnection, BrokerMessage, ReceiveReply } from "../../../runtime/extensions/broker";
import { BrokerFailure } from "./broker";
import { blocked, lockoutWaitMs } from "./transport";

const connectTimeoutMs = 10_000;
/** A broker that has gone silent is noticed after two of these. */
const heartbeatSeconds = 10;
/** The replies that one process saves at once. Each takes a database connection. */
const prefetch = 8;
const notFound = 404;
/** Tells which message a return is about. The key cannot: two attempts of one call may both await their confirm. */
const serialHeader = "assent-serial";

/** Connects to RabbitMQ. It declares nothing, so a test of the connection changes nothing there. */
export async function rabbitmq(connection: BrokerConnection): Promise<BrokerClient> {
  const { url, username = "guest", password = "guest", ca, exchange } = connection;
  // Loaded here, so that an installation with no RabbitMQ connection never loads it.
  const { connect, credentials } = await import("amqplib");
  const options = { credentials: credentials.plain(username, password), timeout: connectTimeoutMs, noDelay: true };
  const model = await connect(`${url.href}?heartbeat=${heartbeatSeconds}`, { ...options, ...trusting(ca) }).catch(
    (error) => Promise.reject(handshakeFailure(error)),
  );
  // Every error is followed by `close`, and fails whatever is under way.
  model.on("error", () => {});
  try {
    const client = new RabbitClient(model, await model.createConfirmChannel(), connection);
    if (exchange) await client.channel.checkExchange(exchange);
    return client;
  } catch (error) {
    await model.close().catch(() => {});
    throw unsent(error);
  }
}

/** One connection with one channel. If either closes, the client is closed, and Assent makes another. */
class RabbitClient implements BrokerClient {
  isClosed = false;
  /** RabbitMQ stops reading from publishers while it is short of memory or disk. */
  private isBlocked = false;
  private failure?: Error;
  private serial = 0;
  private readonly returned = new Set<number>();
  private readonly declared = new Map<string, Promise<void>>();
  private readonly ended: Promise<void>;

  constructor(
    private readonly model: ChannelModel,
    readonly channel: ConfirmChannel,
    private readonly connection: BrokerConnection,
  ) {
    model.on("blocked", () => {
      this.isBlocked = true;
    });
    model.on("unblocked", () => {
      this.isBlocked = false;
    });
    channel.on("error", (error) => {
      this.failure = error;
    });
    channel.on("return", ({ properties }) => this.returned.add(properties.headers?.[serialHeader]));
    this.ended = new Promise((resolve) => channel.once("close", resolve));
    channel.once("close", () => void this.close());
  }

  async publish({ destination, key, headers, body, signal }: BrokerMessage): Promise<void> {
    const { exchange = "", replyQueue } = this.connection;
    // RabbitMQ drops a reply to a queue that does not exist yet.
    if (replyQueue) await this.declare(replyQueue).catch((error) => Promise.reject(unsent(error)));
    if (this.isBlocked) throw new BrokerFailure({ outcome: "unsent", problem: "BROKER_BUSY" });
    if (this.isClosed || signal.aborted) throw unsent();
    const properties = { messageId: key, replyTo: replyQueue, contentType: "application/json", headers };
    await this.store(exchange, destination, Buffer.from(body), properties);
  }

  async consume(receive: ReceiveReply): Promise<void> {
    const { replyQueue = "" } = this.connection;
    const take = async (message: ConsumeMessage): Promise<void> => {
      const { unreadable } = await receive(message.content);
      if (unreadable) await this.setAside(message, `${replyQueue}.unreadable`, unreadable);
      this.channel.ack(message);
    };
    // Closing gives every unacknowledged message back to the queue.
    const giveUp = (error: Error): void => {
      this.failure ??= error;
      void this.close();
    };

    await this.declare(replyQueue);
    await this.channel.prefetch(prefetch);
    await this.channel.consume(replyQueue, (message) =>
      message ? take(message).catch(giveUp) : giveUp(new Error("The reply queue has been deleted")),
    );
    await this.ended;
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    // This may be called while the connection closes its channels, when a second close would be an error.
    await Promise.resolve();
    await this.model.close().catch(() => {});
  }

  private async setAside({ content, properties }: ConsumeMessage, queue: string, reason: string): Promise<void> {
    const { messageId, correlationId, contentType } = properties;
    const headers = { ...properties.headers, "assent-problem": reason };
    await this.declare(queue);
    await this.store("", queue, content, { messageId, correlationId, contentType, headers });
  }

  /** Resolves when RabbitMQ confirms that a queue has stored the message. */
  private store(exchange: string, routingKey: string, content: Buffer, properties: Options.Publish): Promise<void> {
    const serial = ++this.serial;
    const headers = { ...properties.headers, [serialHeader]: serial };
    const options = { ...properties, headers, persistent: true, mandatory: true };
    return new Promise((resolve, reject) => {
      this.channel.publish(exchange, routingKey, content, options, (error) => {
        // RabbitMQ returns a message that no queue takes, and then confirms it all the same.
        if (this.returned.delete(serial)) reject(new BrokerFailure(blocked("UNROUTABLE")));
        else if (error) reject(this.unconfirmed(error));
        else resolve();
      });
    });
  }

  /** Some queue may hold the message: a nack can come from one queue of several, and a confirm can be lost. */
  private unconfirmed({ message }: Error): BrokerFailure {
    const refusal = refusalIn(this.failure);
    if (refusal) return new BrokerFailure({ ...blocked("BROKER_REFUSED", refusal), outcome: "unknown" });
    return new BrokerFailure({
      outcome: "unknown",
      problem: message === "message nacked" ? "BROKER_BUSY" : "BROKEN_OFF",
    });
  }

  private declare(queue: string): Promise<void> {
    const declaring = this.declared.get(queue) ?? this.declareIfMissing(queue);
    this.declared.set(queue, declaring);
    return declaring;
  }

  /** A queue that exists is used as it is, so an operator can make it a quorum queue. */
  private async declareIfMissing(queue: string): Promise<void> {
    // Checking for a missing queue closes the channel, so the check gets a channel of its own.
    const spare = await this.model.createChannel();
    spare.on("error", () => {});
    try {
      await spare.checkQueue(queue);
      await spare.close();
    } catch (error) {
      try {
        if ((error as { code?: unknown }).code !== notFound) throw error;
        await this.channel.assertQueue(queue, { durable: true });
      } catch (cause) {
        void this.close();
        throw cause;
      }
    }
  }
}

/** The name of the error with which RabbitMQ closed a channel, such as `403 (ACCESS-REFUSED)`. */
function refusalIn(error: unknown): string | undefined {
  return (error as Error | undefined)?.message.match(/\b40[3-6] \([A-Z_-]+\)/)?.[0];
}

function unsent(error?: unknown): BrokerFailure {
  const refusal = refusalIn(error);
  return new BrokerFailure(
    refusal ? blocked("BROKER_REFUSED", refusal) : { outcome: "unsent", problem: "UNREACHABLE" },
  );
}

/** amqplib gives these causes only in its message. */
function handshakeFailure(error: Error): Error {
  if (/^Handshake terminated by server: 403/.test(error.message)) {
    return new BrokerFailure({ ...blocked("LOGIN_REFUSED"), retryAfterMs: lockoutWaitMs });
  }
  // The virtual host does not exist, or the user has no rights in it.
  if (/^Expected ConnectionOpenOk|530 \(NOT.ALLOWED\)/.test(error.message)) {
    return new BrokerFailure(blocked("BROKER_REFUSED", "530 (NOT-ALLOWED)"));
  }
  return error;
}
