export interface NewJob {
  kind: string;
  /** An existing job with the same key is replaced. If a worker is running that job, its result is discarded. */
  key?: string;
  instanceId?: string;
  /** Stored as JSON. */
  payload: unknown;
  /** The length of the JSON that the job loads when it runs, such as a stored form. See `weightOf`. */
  loads?: number;
  /** Epoch milliseconds. Default: at once. */
  runAt?: number;
  connection?: string;
  /** The executor or listener that it runs. Like a connection, each gets only a share of a worker. */
  extension?: string;
  /** The job waits until the older jobs in its lane are done, however often they are retried. */
  lane?: string;
  /** Stores the job as already leased for this long. Only a `JobHandover` sets it. */
  leaseMs?: number;
}

/** How many of a worker's slots a job takes, given its payload's JSON. This bounds the worker's memory. */
export function weightOf(payload = "", loads = 0): number {
  return 1 + Math.floor((payload.length + loads) / 128_000);
}

/** What an action does to the job table. Changing a job that is gone does nothing. */
export type JobChange =
  | ({ type: "add" } & NewJob)
  | { type: "drop"; key: string }
  /** Drops a job that has no key. */
  | { type: "end"; id: string; key?: never }
  /** Sets the job's `stopped` flag and runs it at once. If it is running now, the next run sees the flag. */
  | { type: "stop"; key: string }
  /** Brings a waiting job forward to now. */
  | { type: "hurry"; key: string };

/** Whether this change makes a job due now, so that workers should be woken. Later jobs are found by polling. */
export function makesWork(change: JobChange): boolean {
  if (change.type !== "add") return change.type === "stop" || change.type === "hurry";
  return change.leaseMs === undefined && (change.runAt ?? 0) <= Date.now();
}

export type NetChange = JobChange & { stopped?: boolean };

/** Leaves one change for each key, since a statement cannot touch a row twice. */
export function netChanges(changes: readonly JobChange[]): NetChange[] {
  const net = new Map<string | number, NetChange>();
  for (const [index, change] of changes.entries()) {
    const key = change.key ?? index;
    const earlier = net.get(key);
    if (!earlier || change.type === "add" || change.type === "drop") net.set(key, change);
    else if (earlier.type === "add") {
      net.set(key, { ...earlier, runAt: undefined, stopped: earlier.stopped || change.type === "stop" });
    } else if (earlier.type === "hurry") net.set(key, change);
  }
  return [...net.values()];
}
