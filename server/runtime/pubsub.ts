import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Logger } from "pino";

const channel = "assent";
const quietMs = 50;
const reconnectMs = 1_000;
const heartbeatMs = 15_000;
const answerMs = 5_000;
/** The largest payload that NOTIFY accepts. */
const payloadBytes = 7_999;

/** Gets the messages that arrived together. It is called with none after a reconnection, when some may have been missed. */
type Listener = (messages?: string[]) => void;

/**
 * Sends one-line messages to every process on the database, this one included, by LISTEN and NOTIFY.
 * They are only hints. A process that dies may lose some.
 */
export class PubSub {
  private readonly unsent = new Set<string>();
  private publishing?: Promise<void>;
  private readonly listeners = new Set<Listener>();
  private listening?: Promise<void>;
  private readonly closing = new AbortController();

  constructor(
    private readonly pool: pg.Pool,
    private readonly log: Logger,
    /** The address to listen on if the pool goes through PgBouncer, which does not forward notifications. */
    private readonly directUrl?: string,
  ) {}

  /** Call it after the commit: a NOTIFY inside a transaction would make all commits take turns. */
  publish(message: string): void {
    if (this.closing.signal.aborted) return;
    this.unsent.add(message);
    this.publishing ??= this.notify();
  }

  /**
   * Calls `listener` with every message until `signal` aborts. All listeners share one connection, opened on first use.
   */
  subscribe(listener: Listener, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
    this.listening ??= this.stayConnected(this.closing.signal);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.publishing, this.listening]);
  }

  private async stayConnected(signal: AbortSignal): Promise<void> {
    const pass: Listener = (messages) => {
      for (const listener of this.listeners) listener(messages);
    };
    const { options } = this.pool;
    const connectionString = this.directUrl ?? options.connectionString;
    while (!signal.aborted) {
      const client = new pg.Client({
        ...options,
        connectionString,
        password: options.password,
        query_timeout: answerMs,
      });
      const ended = new Promise((resolve) => client.once("end", resolve));
      const hangUp = (): void => void client.end();
      const listen = (): Promise<unknown> => client.query(`LISTEN ${channel}`);
      signal.addEventListener("abort", hangUp);
      client.on("notification", ({ payload = "" }) => pass(payload.split("\n"))).on("error", hangUp);
      client
        .connect()
        .then(listen)
        .then(() => pass(), hangUp);
      // A connection that only receives would never notice that the server is gone, so it repeats LISTEN as a
      // heartbeat.
      const heartbeat = setInterval(() => listen().catch(hangUp), heartbeatMs);
      await ended;
      clearInterval(heartbeat);
      signal.removeEventListener("abort", hangUp);
      await sleep(reconnectMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async notify(): Promise<void> {
    const { signal } = this.closing;
    // Wait one microtask, so that all the messages of one commit go out together.
    await Promise.resolve();
    while (this.unsent.size > 0) {
      const messages = [...this.unsent];
      this.unsent.clear();
      let pauseMs = quietMs;
      try {
        const notify = { text: "SELECT pg_notify($1, unnest($2::text[]))", query_timeout: answerMs };
        await this.pool.query(notify, [channel, packed(messages)]);
      } catch (err) {
        this.log.debug({ err }, "Could not notify other processes");
        if (!signal.aborted) for (const each of messages) this.unsent.add(each);
        pauseMs = reconnectMs;
      }
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    }
    this.publishing = undefined;
  }
}

function packed(messages: string[]): string[] {
  const payloads: string[][] = [];
  let room = 0;
  for (const line of messages) {
    const bytes = Buffer.byteLength(line) + 1;
    if (bytes > room) {
      payloads.push([]);
      room = payloadBytes;
    }
    payloads.at(-1)?.push(line);
    room -= bytes;
  }
  return payloads.map((lines) => lines.join("\n"));
}
