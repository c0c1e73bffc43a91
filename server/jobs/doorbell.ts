import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Runtime } from "../runtime/runtime";

const channel = "assent_job";
const quietMs = 50;
const reconnectMs = 1_000;

/** Tells other processes that there is work. It is only a hint: they poll as well, so a lost ring costs a moment. */
export class Doorbell {
  private ringing?: Promise<void>;
  private again = false;

  constructor(private readonly runtime: Runtime) {}

  /** Call it after the commit: a NOTIFY inside a transaction would make all commits take turns. */
  ring(): void {
    this.again = true;
    this.ringing ??= this.notify();
  }

  async idle(): Promise<void> {
    await this.ringing;
  }

  /** Listens on a connection of its own, reconnecting as needed, until `signal` aborts. */
  async listen(onRing: () => void, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const client = new pg.Client(this.runtime.pool.options);
      const ended = new Promise((resolve) => client.once("end", resolve));
      const hangUp = (): void => void client.end();
      signal.addEventListener("abort", hangUp);
      client.on("notification", onRing).on("error", hangUp);
      client
        .connect()
        .then(() => client.query(`LISTEN ${channel}`))
        .then(onRing, hangUp);
      await ended;
      signal.removeEventListener("abort", hangUp);
      await sleep(reconnectMs, undefined, { signal }).catch(() => undefined);
    }
  }

  private async notify(): Promise<void> {
    while (this.again) {
      this.again = false;
      await this.runtime.pool
        .query(`NOTIFY ${channel}`)
        .catch((err: unknown) => this.runtime.log.debug({ err }, "Could not wake other workers"));
      await sleep(quietMs);
    }
    this.ringing = undefined;
  }
}
