import { deliverWebhook } from "../events/deliver";
import { deliverMail } from "../mail/deliver";
import { runCommand } from "../runtime/action";
import { isOutage } from "../runtime/outages";
import type { Runtime } from "../runtime/runtime";
import { transact, type Unit } from "../runtime/unit";
import { deliverCall } from "../services/deliver";
import { cleanUp } from "./clean-up";
import { type Job, type JobHandler, requestOf, type Verdict } from "./handler";

export const builtInJobs: Record<string, JobHandler> = {
  timer: tick,
  call: deliverCall,
  mail: deliverMail,
  webhook: deliverWebhook,
  cleanUp,
};

/** How often a timer may fail before that is an incident. */
const quietTicks = 3;

async function tick(runtime: Runtime, job: Job): Promise<Verdict> {
  // The database's clock may be ahead of ours, and a Tick that came early would be the last.
  const earlyMs = Number(job.payload) - runtime.now();
  if (earlyMs > 0) return { retry: { inMs: earlyMs } };
  const send = (unit: Unit, failed?: boolean): Promise<unknown> =>
    runCommand(unit, requestOf(job), { type: "Tick", failed });
  if (job.attempt <= quietTicks) return { save: send };

  // Earlier tries came to nothing. If a rule voids this one too, the owners are told, and the tries go on.
  await transact(runtime, send).catch(async (error: unknown) => {
    if (!isOutage(error)) await transact(runtime, (unit) => send(unit, true));
    throw error;
  });
  return {};
}
