import { setTimeout as sleep } from "node:timers/promises";
import type { Runtime } from "../runtime/runtime";
import { transact } from "../runtime/unit";
import { backoffMs } from "./backoff";
import { scheduleCleanUp } from "./clean-up";
import type { JobHandler, Verdict } from "./handler";
import { type Claim, claim, renew, type Wanted } from "./queue";
import { Saver } from "./saver";

const defaults = {
  /** Work held by a dead process resumes after this and one poll. */
  leaseMs: 8_000,
  pollMs: 1_000,
  /** How long `stop` lets jobs run before it aborts them. */
  graceMs: 5_000,
  /** Jobs under way at once. Most of them only wait for a reply. */
  capacity: 100,
};

/** Only a hint: workers poll as well, so a lost ring costs a moment. */
const jobsWaiting = "jobs";
const afterDefect = { firstDelayMs: 1_000, maxDelayMs: 600_000 };

/** Runs jobs of the kinds that it has handlers for. Any number of workers may share a database. */
export class Worker {
  private readonly settings: typeof defaults;
  private readonly running = new Map<Claim, { abort: AbortController; done: Promise<void> }>();
  private readonly saver: Saver;
  private started?: { halt: AbortController; polling: Promise<void> };
  private renewal?: NodeJS.Timeout;
  private rouse?: () => void;

  constructor(
    private readonly runtime: Runtime,
    private readonly handlers: Record<string, JobHandler>,
    settings: Partial<typeof defaults> = {},
  ) {
    this.settings = { ...defaults, ...settings };
    this.saver = new Saver(runtime);
  }

  start(): void {
    if (this.started) return;
    const halt = new AbortController();
    this.runtime.doorbell.listen((news) => {
      if (!news || news.includes(jobsWaiting)) this.rouse?.();
    }, halt.signal);
    this.started = { halt, polling: this.poll(halt.signal) };
  }

  /** Call it after a commit that changed jobs. */
  wake(): void {
    this.rouse?.();
    if (!this.started || this.room === 0) this.runtime.doorbell.ring(jobsWaiting);
  }

  /** Claims nothing more and lets running jobs end. One that ignores its abort signal is left to its lease. */
  async stop(): Promise<void> {
    this.started?.halt.abort();
    this.rouse?.();
    await this.started?.polling;
    this.started = undefined;

    await this.finishWithin(this.settings.graceMs);
    for (const { abort } of this.running.values()) abort.abort();
    await this.finishWithin(this.settings.pollMs);
    this.running.clear();
    this.keepLeases();
  }

  /**
   * Runs jobs until none is due, each at most once, so that tests need not wait. With `dueBy`, in epoch
   * milliseconds, it acts as if that time had come and every retry's delay were over.
   */
  async runDue(dueBy?: number): Promise<void> {
    const except: bigint[] = [];
    for (;;) {
      const claims = await this.take({ dueBy, except });
      if (claims.length === 0) return;
      except.push(...claims.map(({ id }) => id));
      await Promise.all(claims.map((job) => this.running.get(job)?.done));
    }
  }

  private get room(): number {
    return Math.max(0, this.settings.capacity - this.running.size);
  }

  private async poll(halt: AbortSignal): Promise<void> {
    let healthy: boolean | undefined;
    while (!halt.aborted) {
      const roused = new Promise<void>((resolve) => {
        this.rouse = resolve;
      });
      try {
        if (!healthy) await transact(this.runtime, scheduleCleanUp);
        if (this.room > 0) await this.take();
        if (healthy === false) this.runtime.log.info("The worker is claiming jobs again");
        healthy = true;
      } catch (err) {
        if (healthy !== false) this.runtime.log.error({ err }, "The worker cannot claim jobs, and keeps trying");
        healthy = false;
      }
      await within(this.settings.pollMs, roused);
    }
  }

  private async take(wanted?: Pick<Wanted, "dueBy" | "except">): Promise<Claim[]> {
    const { leaseMs } = this.settings;
    const kinds = Object.keys(this.handlers);
    const claims = await transact(this.runtime, ({ wire }) =>
      claim(wire, { ...wanted, kinds, leaseMs, limit: this.room }),
    );
    for (const job of claims) {
      const abort = new AbortController();
      const done = this.run(job, abort.signal).finally(() => {
        this.running.delete(job);
        this.keepLeases();
        this.rouse?.();
      });
      this.running.set(job, { abort, done });
    }
    this.keepLeases();
    return claims;
  }

  private async run(job: Claim, signal: AbortSignal): Promise<void> {
    const tryLater = (err: unknown): Verdict => {
      this.runtime.log.error({ err, job: `${job.id}`, kind: job.kind }, "A job failed, and will be tried again");
      return { retry: { inMs: backoffMs(afterDefect, job.attempt) } };
    };

    let verdict: Verdict | undefined;
    try {
      verdict = await this.handlers[job.kind]?.(this.runtime, { ...job, signal });
    } catch (err) {
      verdict = tryLater(err);
    }

    // If even the retry cannot be saved, the database is away: hold on to the result until it is back.
    do {
      try {
        return await this.save(job, verdict).catch((err: unknown) => this.save(job, tryLater(err)));
      } catch {
        await sleep(this.settings.pollMs, undefined, { signal }).catch(() => undefined);
      }
    } while (!signal.aborted);
  }

  private async save(job: Claim, verdict?: Verdict): Promise<void> {
    await this.saver.save(job, verdict);
    const inMs = verdict?.retry?.inMs ?? Infinity;
    if (inMs < this.settings.pollMs) setTimeout(() => this.rouse?.(), inMs).unref();
  }

  /** Renews leases for as long as any job runs. */
  private keepLeases(): void {
    if (this.running.size > 0) {
      this.renewal ??= setInterval(() => void this.renewLeases(), this.settings.leaseMs / 4);
    } else {
      clearInterval(this.renewal);
      this.renewal = undefined;
    }
  }

  private async renewLeases(): Promise<void> {
    try {
      const lost = await transact(this.runtime, ({ tx }) => renew(tx, [...this.running.keys()], this.settings.leaseMs));
      for (const job of lost) this.running.get(job)?.abort.abort();
    } catch (err) {
      this.runtime.log.warn({ err }, "The worker could not renew its leases");
    }
  }

  private finishWithin(ms: number): Promise<void> {
    return within(ms, Promise.all([...this.running.values()].map(({ done }) => done)));
  }
}

/** Waits for `event`, but no longer than `ms`. */
function within(ms: number, event: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    void event.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
