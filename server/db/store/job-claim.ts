/** A job that a worker has leased. */
export interface Claim {
  id: bigint;
  kind: string;
  instanceId: bigint | null;
  payload: unknown;
  /** Counts the claims, this one and those whose worker died included. */
  attempt: number;
  stopped: boolean;
  /** The connection or extension that the job calls, if any. */
  target: string | null;
  /** How many of the worker's slots the job takes. */
  weight: number;
  // The installation's id. Like `connection`, it is read with the claim, so that many jobs starting at once do not each
  // take a database connection to read it.
  installation: string;
  /** The `settings` that a `ConcurrencyLimit` gives for the job's connection. */
  connection: unknown;
  /** Set on a job that was handed over to run in a block of its connection's places: the connections' revision then. */
  blockRevision?: string;
}
