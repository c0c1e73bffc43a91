import { AsyncResource } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { JobChange } from "../../db/store/job-change";
import type { Claim } from "../../db/store/job-claim";
import { within } from "../deadline";
import type { LocalWorker } from "../transaction/handover";
import { JobHandover } from "../transaction/handover";
import { isOutage } from "../transaction/outages";
import type { Runtime } from "../transaction/runtime";
import { transact } from "../transaction/unit-of-work";
import { backoffMs } from "./backoff";
import { scheduleCleanUp } from "./clean-up";
import type { JobHandler, JobResult } from "./handler";
import { JobSlots } from "./job-slots";
import { PlaceBlocks } from "./place-blocks";
import type { ConcurrencyLimit } from "./queue";
import { type ClaimOptions, claim } from "./queue";
import { RunningJobs } from "./running";
import { ResultSaver } from "./saver";
import { refreshStatistics } from "./statistics";

const defaults = {
  /** Work held by a dead process resumes after this and one poll. */
  leaseMs: 8_000,
  pollMs: 1_000,
  /** How long `stop` lets jobs run before it aborts them. */
  graceMs: 5_000,
  /** The worker's slots, and also the most jobs that one connection, webhook or extension may have running. */
  capacity: 100,
  /** A job that has waited this long for its target frees its slots and keeps running. */
  slowMs: 100,
  limits: [] as readonly ConcurrencyLimit[],
};

/** The message that wakes other processes' workers. They poll as well, so a lost message only delays a job. */
const jobsWaiting = "jobs";
/**
 * The pause after claiming jobs that have a target. A claim looks only at the oldest jobs, so if those used up their
 * target's share, other due jobs are found only by the next claim.
 */
const nextClaimMs = 20;
const jobsBetweenChecks = 200;
const afterDefect = { firstDelayMs: 1_000, maxDelayMs: 600_000 };

/** Runs jobs of the kinds that it has handlers for. Any number of workers may share a database. */
export class Worker implements LocalWorker {
  private readonly settings: typeof defaults;
  private readonly kinds: string[];
  private readonly running: RunningJobs;
  private readonly slots: JobSlots;
  private readonly blocks: PlaceBlocks;
  private readonly saver: ResultSaver;
  private started?: { halt: AbortController; polling: Promise<void> };
  private wakePoller?: () => void;
  /** Whether the last claim may have left due jobs in the queue because the slots were full. */
  private backlogged = false;
  private jobsSinceCheck = 0;
  /** Keeps a job out of the async context of the call that made it. */
  private readonly context = new AsyncResource("Worker");

  constructor(
    private readonly runtime: Runtime,
    private readonly handlers: Record<string, JobHandler>,
    settings: Partial<typeof defaults> = {},
  ) {
    this.settings = { ...defaults, ...settings };
    this.kinds = Object.keys(handlers);
    this.running = new RunningJobs(runtime, this.settings.leaseMs);
    this.slots = new JobSlots(this.settings.capacity);
    this.blocks = new PlaceBlocks(runtime, this.settings);
    this.saver = new ResultSaver(runtime, (job) => this.vacate(job));
  }

  start(): void {
    if (this.started) return;
    const halt = new AbortController();
    this.runtime.pubsub.subscribe((messages) => {
      if (!messages || messages.includes(jobsWaiting)) this.wakePoller?.();
    }, halt.signal);
    this.started = { halt, polling: this.poll(halt.signal) };
  }

  wake(): void {
    this.wakePoller?.();
    if (!this.isTaking || this.room === 0) this.runtime.pubsub.publish(jobsWaiting);
  }

  /**
   * A handover never takes the last quarter of the slots, so that queued jobs cannot starve. The slots of jobs whose
   * results are being saved count as free, or each step of a saga would need two.
   */
  reserve(changes: readonly JobChange[]): JobHandover | undefined {
    if (changes.length === 0 || !this.isTaking) return undefined;
    const { capacity, leaseMs } = this.settings;
    const handover = new JobHandover(changes, {
      kinds: this.kinds,
      leaseMs,
      slots: this.room + this.saver.ending - capacity / 4,
      hasRoomFor: (target) => this.slots.hasRoomFor(target),
      roomIn: (connection) => this.blocks.roomIn(connection),
    });
    if (handover.size === 0) return undefined;
    this.running.expect(handover);
    return handover;
  }

  takeOver(handover: JobHandover, committed: boolean): void {
    this.running.forget(handover);
    if (!committed || !this.started) return;
    for (const job of handover.claims) this.context.runInAsyncScope(() => void this.begin(job, { queued: false }));
    // The leases began at the write, which may then have waited long for a lock. If so, renew them now.
    if (performance.now() - handover.madeAt > this.settings.leaseMs / 4) void this.running.renewLeases();
  }

  /**
   * Stops claiming, and lets running jobs end. A job that ignores its abort signal is claimed again when its lease
   * ends.
   */
  async stop(): Promise<void> {
    this.started?.halt.abort();
    this.wakePoller?.();
    await this.started?.polling;

    await within(this.settings.graceMs, this.running.finished());
    this.started = undefined;
    this.running.abort();
    await within(this.settings.pollMs, this.running.finished());
    this.running.stopRenewing();
    // If the database is away, the blocks' leases run out by themselves.
    await within(
      this.settings.pollMs,
      this.blocks.release().catch(() => {}),
    );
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
      await Promise.all(claims.map((job) => this.begin(job, { queued: true })));
    }
  }

  private get isTaking(): boolean {
    return this.started?.halt.signal.aborted === false;
  }

  private get room(): number {
    return Math.max(0, this.slots.free - this.running.expectedJobs);
  }

  private async poll(halt: AbortSignal): Promise<void> {
    let healthy: boolean | undefined;
    while (!halt.aborted) {
      const woken = new Promise<void>((resolve) => {
        this.wakePoller = resolve;
      });
      let pauseMs = this.settings.pollMs;
      try {
        if (!healthy) await transact(this.runtime, scheduleCleanUp);
        await this.blocks.renew();
        await this.checkStatistics();
        const { room } = this;
        const claims = room > 0 ? await this.take() : [];
        this.backlogged = claims.length >= room;
        for (const job of claims) void this.begin(job, { queued: true });
        if (claims.some(({ target }) => target !== null)) pauseMs = Math.min(pauseMs, nextClaimMs);
        if (healthy === false) this.runtime.log.info("The worker is claiming jobs again");
        healthy = true;
      } catch (err) {
        if (healthy !== false) this.runtime.log.error({ err }, "The worker cannot claim jobs, and keeps trying");
        healthy = false;
      }
      await within(pauseMs, woken);
    }
  }

  private async checkStatistics(): Promise<void> {
    if (this.jobsSinceCheck < jobsBetweenChecks) return;
    this.jobsSinceCheck = 0;
    await transact(this.runtime, ({ pg }) => refreshStatistics(pg));
  }

  private take(wanted?: Pick<ClaimOptions, "dueBy" | "except">): Promise<Claim[]> {
    const { leaseMs, limits } = this.settings;
    const { share, taken } = this.slots;
    return transact(this.runtime, ({ pg }) =>
      claim(pg, { ...wanted, kinds: this.kinds, limits, leaseMs, limit: this.room, share, taken }),
    );
  }

  /** Runs a job, and then polls again if others may have been waiting for its lane, its connection or its slots. */
  private async begin(job: Claim, { queued }: { queued: boolean }): Promise<void> {
    this.jobsSinceCheck++;
    this.slots.enter(job);
    await this.running.add(job, (signal) => this.run(job, signal));
    const shareWasFull = job.target !== null && !this.slots.hasRoomFor(job.target);
    this.slots.leave(job);
    if (queued || this.backlogged || shareWasFull) this.wakePoller?.();
  }

  private vacate(job: Claim): void {
    const wasFull = this.room === 0;
    this.slots.vacate(job);
    if (wasFull || this.backlogged) this.wakePoller?.();
  }

  private async run(job: Claim, signal: AbortSignal): Promise<void> {
    const tryLater = (err: unknown): JobResult => {
      this.runtime.log.error({ err, job: `${job.id}`, kind: job.kind }, "A job failed, and will be tried again");
      return { retry: { inMs: backoffMs(afterDefect, job.attempt) } };
    };

    let result: JobResult | undefined;
    const slow = job.target === null ? undefined : setTimeout(() => this.vacate(job), this.settings.slowMs);
    try {
      if (job.blockRevision === undefined) result = await this.handle(job, signal, job.connection);
      else {
        const ran = await this.blocks.run(job, (settings) => this.handle(job, signal, settings));
        result = ran ? ran.result : { retry: { inMs: 0, wasNotBegun: true } };
      }
    } catch (err) {
      result = tryLater(err);
    }
    clearTimeout(slow);

    const saveFailure = (err: unknown): Promise<void> => {
      const later = tryLater(err);
      const save = isOutage(err) ? undefined : result?.saveFailure;
      return save ? this.save(job, { ...later, save }).catch(() => this.save(job, later)) : this.save(job, later);
    };

    // If even the retry cannot be saved, the database is unavailable. Keep the result, and try until it is back.
    do {
      try {
        return await this.save(job, result).catch(saveFailure);
      } catch {
        await sleep(this.settings.pollMs, undefined, { signal }).catch(() => undefined);
      }
    } while (!signal.aborted);
  }

  private async handle(job: Claim, signal: AbortSignal, connection: unknown): Promise<JobResult | undefined> {
    const began = performance.now();
    const result = await this.handlers[job.kind]?.(this.runtime, { signal, ...job, connection });
    const wasQuick = !result?.retry && performance.now() - began < this.settings.slowMs;
    if (wasQuick && connection && job.target !== null) this.blocks.noteQuickCall(job.target);
    return result;
  }

  private async save(job: Claim, result?: JobResult): Promise<void> {
    await this.saver.save(job, result);
    if (!result?.retry) return;
    // Poll now, since a job that was stopped while it ran is due at once.
    this.wakePoller?.();
    if (result.retry.inMs < this.settings.pollMs) setTimeout(() => this.wakePoller?.(), result.retry.inMs).unref();
  }
}
