import type { Claim } from "../../db/store/job-claim";
import type { Runtime } from "../transaction/runtime";
import type { UnitOfWork } from "../transaction/unit-of-work";

export interface Job extends Claim {
  /** Aborts when the claim is lost, or when the process cannot wait for the job any longer. */
  signal: AbortSignal;
}

export interface JobResult {
  /** Runs in the transaction that ends the claim, and only if the claim is still ours. */
  save?: (unit: UnitOfWork) => Promise<unknown>;
  /** Runs if `save` throws for a reason other than an outage, in the transaction that schedules the retry. */
  saveFailure?: (unit: UnitOfWork) => Promise<unknown>;
  /** Keeps the job for another run. */
  retry?: Retry;
}

export interface Retry {
  inMs: number;
  payload?: unknown;
  /** Only the worker sets it, for a job that was handed over but got no place. Its claim counts as no attempt. */
  wasNotBegun?: true;
}

/** Runs at least once, with no transaction open. If it or its `save` throws, the job is tried again. */
export type JobHandler = (runtime: Runtime, job: Job) => Promise<JobResult | undefined>;

/** The request of a job whose kind always has one. */
export function requestOf(job: Job): bigint {
  if (job.instanceId === null) throw new Error(`Expected job ${job.id} of kind ${job.kind} to belong to a request`);
  return job.instanceId;
}
