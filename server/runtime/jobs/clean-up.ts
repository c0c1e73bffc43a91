import type { UnitOfWork } from "../transaction/unit-of-work";
import type { JobHandler } from "./handler";

const everyMs = 600_000;

/**
 * Creates the clean-up job unless it exists. All processes share the one job, which reschedules itself after each run.
 */
export async function scheduleCleanUp({ tx }: UnitOfWork): Promise<void> {
  await tx.job.createMany({ data: { kind: "cleanUp", key: "cleanUp", payload: {} }, skipDuplicates: true });
}

/** Makes the job's handler out of the functions that each delete one feature's expired rows. */
export function cleanUpWith(steps: readonly ((unit: UnitOfWork) => Promise<void>)[]): JobHandler {
  async function save(unit: UnitOfWork): Promise<void> {
    for (const step of steps) await step(unit);
  }
  return async () => ({ save, retry: { inMs: everyMs } });
}
