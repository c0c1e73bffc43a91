export interface NewJob {
  kind: string;
  /** A job with the same key is replaced, and a claim on it is void. */
  key?: string;
  instanceId?: string;
  /** Stored as JSON. */
  payload: unknown;
  /** Epoch milliseconds. Default: at once. */
  runAt?: number;
  connection?: string;
  /** The executor or listener that it runs. Like a connection, each gets only a share of a worker. */
  extension?: string;
  /** It waits until the older jobs in its lane are done, however often they are retried. */
  lane?: string;
  /** Stores it as claimed for this long. Only a `Handover` sets it. */
  leaseMs?: number;
}

/** How many of a worker's places a job takes, from its payload's JSON. This bounds the worker's memory. */
export function weightOf(payload = ""): number {
  return 1 + Math.floor(payload.length / 128_000);
}

/** What an action does to the job table. Changing a job that is gone does nothing. */
export type JobChange =
  | ({ type: "add" } & NewJob)
  | { type: "drop"; key: string }
  /** Drops a job that has no key. */
  | { type: "end"; id: string; key?: never }
  /** The job's next run, which comes as soon as a running one ends, sees `stopped`. */
  | { type: "stop"; key: string }
  /** Brings a waiting job forward to now. */
  | { type: "hurry"; key: string };

/** Whether a worker that looked now might find something new. Later jobs are found by polling. */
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
