import type { Claim } from "../../db/store/job-claim";
import type { JobHandover } from "../transaction/handover";
import type { Runtime } from "../transaction/runtime";
import { transact } from "../transaction/unit-of-work";
import { renew } from "./queue";

/** The jobs that one worker has under way. It renews their leases, and aborts any whose claim is lost. */
export class RunningJobs {
  private readonly jobs = new Map<Claim, { abort: AbortController; done: Promise<void> }>();
  /** Handovers whose transactions have yet to end. */
  private readonly expected = new Map<JobHandover, { ended: Promise<void>; end(): void }>();
  private renewal?: NodeJS.Timeout;

  constructor(
    private readonly runtime: Runtime,
    private readonly leaseMs: number,
  ) {}

  /** The jobs that will be handed over if their transactions commit. */
  get expectedJobs(): number {
    let size = 0;
    for (const handover of this.expected.keys()) size += handover.size;
    return size;
  }

  expect(handover: JobHandover): void {
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.expected.set(handover, { ended, end });
  }

  forget(handover: JobHandover): void {
    this.expected.get(handover)?.end();
    this.expected.delete(handover);
  }

  /** Runs a job and renews its lease meanwhile. The promise settles when the job has ended. */
  add(job: Claim, run: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const abort = new AbortController();
    const done = run(abort.signal).finally(() => {
      this.jobs.delete(job);
      if (this.jobs.size === 0) this.stopRenewing();
    });
    this.jobs.set(job, { abort, done });
    this.renewal ??= setInterval(() => void this.renewLeases(), this.leaseMs / 4);
    return done;
  }

  /** Waits until no job is running or expected, including jobs that are added meanwhile. */
  async finished(): Promise<void> {
    while (this.jobs.size + this.expected.size > 0) {
      await Promise.all([...this.expected.values()].map(({ ended }) => ended));
      await Promise.all([...this.jobs.values()].map(({ done }) => done));
    }
  }

  abort(): void {
    for (const { abort } of this.jobs.values()) abort.abort();
  }

  /** Stops renewing leases. Another worker claims any job that still runs once its lease has ended. */
  stopRenewing(): void {
    this.jobs.clear();
    clearInterval(this.renewal);
    this.renewal = undefined;
  }

  async renewLeases(): Promise<void> {
    try {
      const lost = await transact(this.runtime, ({ tx }) => renew(tx, [...this.jobs.keys()], this.leaseMs));
      for (const job of lost) this.jobs.get(job)?.abort.abort();
    } catch (err) {
      this.runtime.log.warn({ err }, "The worker could not renew its leases");
    }
  }
}
