import pLimit from "p-limit";
import type { JobChange } from "../../db/store/job-change";
import type { Claim } from "../../db/store/job-claim";
import { within } from "../deadline";
import { lockRequests } from "../transaction/requests";
import type { Runtime } from "../transaction/runtime";
import { transact } from "../transaction/unit-of-work";
import type { Verdict } from "./handler";
import { hold, postpone } from "./queue";

/** Leaves the rest of the pool to people's actions. */
const savesAtOnce = 4;
/** How long results gather behind a transaction, which may be waiting for a lock or a rule, before they go beside it. */
const patienceMs = 20;

interface Result extends Verdict {
  job: Claim;
}

/** Ends claims. Results that are ready at the same moment share a transaction, and so one lock and one write. */
export class Saver {
  private readonly limit = pLimit(savesAtOnce);
  private gathering?: { results: Result[]; saved: Promise<void> };
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly runtime: Runtime) {}

  /** If the shared transaction fails, each result is tried alone, so that only the one at fault fails. */
  async save(job: Claim, verdict: Verdict = {}): Promise<void> {
    const result = { job, ...verdict };
    const alone = (): Promise<void> => this.limit(() => this.commit([result]));
    // A job of no one request may take any locks, and any time.
    if (job.instanceId === null) return alone();

    this.gathering ??= this.gather();
    const { results, saved } = this.gathering;
    results.push(result);
    return saved.catch((error: unknown) => (results.length > 1 ? alone() : Promise.reject(error)));
  }

  private gather(): { results: Result[]; saved: Promise<void> } {
    const results: Result[] = [];
    const saved = within(patienceMs, this.latest)
      .then(() => new Promise(setImmediate))
      .then(() =>
        this.limit(() => {
          this.gathering = undefined;
          return this.commit(results);
        }),
      );
    this.latest = saved.catch(() => {});
    return { results, saved };
  }

  private commit(results: Result[]): Promise<void> {
    return transact(this.runtime, async (unit) => {
      const [jobs, requests]: [Claim[], bigint[]] = [[], []];
      for (const { job, save } of results) {
        jobs.push(job);
        if (save && job.instanceId !== null) requests.push(job.instanceId);
      }
      // Actions lock a request and then its jobs. The same order here rules out a deadlock.
      const held = hold(unit.wire, jobs);
      await lockRequests(unit, requests);
      const endings = await held();

      // Every claim ends before any result is saved, since a result may replace any of its request's jobs.
      const ours = results.filter(({ job }) => endings.has(job));
      for (const { job, retry } of ours) {
        if (retry) await postpone(unit.tx, job, retry);
        else unit.pending.jobs.push(endings.get(job) as JobChange);
      }
      for (const { save } of ours) await save?.(unit);
    });
  }
}
