/** A job that a worker has leased. */
export interface Claim {
  id: bigint;
  kind: string;
  instanceId: bigint | null;
  payload: unknown;
  /** Counts the claims, this one and those whose worker died included. */
  attempt: number;
  stopped: boolean;
  /** The connection or extension that it waits for, if any. */
  target: string | null;
  /** How many of the worker's places it takes. */
  weight: number;
  // These two come with the claim: a batch of calls that each read them would drain the pool.
  installation: string;
  /** The `settings` that a `ConcurrencyLimit` gives for the job's connection. */
  connection: unknown;
}
