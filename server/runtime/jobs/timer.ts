import { runCommand } from "../actions/action";
import type { Runtime } from "../transaction/runtime";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { type Job, type JobResult, requestOf } from "./handler";

/** How often a timer may fail before that is an incident. */
const quietTicks = 3;

export async function fireTimer(runtime: Runtime, job: Job): Promise<JobResult> {
  // The database's clock may be ahead of ours, and an early Tick would end the job without firing the timer.
  const earlyMs = Number(job.payload) - runtime.now();
  if (earlyMs > 0) return { retry: { inMs: earlyMs } };
  const send = (unit: UnitOfWork, failed?: boolean): Promise<unknown> =>
    runCommand(unit, requestOf(job), { type: "Tick", failed });
  // Once several tries have failed, the next failure raises an incident for the flow's owners. The tries still go on.
  return { save: send, saveFailure: job.attempt > quietTicks ? (unit) => send(unit, true) : undefined };
}
