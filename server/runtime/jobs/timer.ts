import { runCommand } from "../actions/action";
import { isOutage } from "../transaction/outages";
import type { Runtime } from "../transaction/runtime";
import { transact, type UnitOfWork } from "../transaction/unit-of-work";
import { type Job, requestOf, type Verdict } from "./handler";

/** How often a timer may fail before that is an incident. */
const quietTicks = 3;

export async function fireTimer(runtime: Runtime, job: Job): Promise<Verdict> {
  // The database's clock may be ahead of ours, and a Tick that came early would be the last.
  const earlyMs = Number(job.payload) - runtime.now();
  if (earlyMs > 0) return { retry: { inMs: earlyMs } };
  const send = (unit: UnitOfWork, failed?: boolean): Promise<unknown> =>
    runCommand(unit, requestOf(job), { type: "Tick", failed });
  if (job.attempt <= quietTicks) return { save: send };

  // Earlier tries came to nothing. If a rule voids this one too, the owners are told, and the tries go on.
  await transact(runtime, send).catch(async (error: unknown) => {
    if (!isOutage(error)) await transact(runtime, (unit) => send(unit, true));
    throw error;
  });
  return {};
}
