import { deliverWebhook } from "../events/deliver";
import { deliverMail } from "../mail/deliver";
import { runCommand } from "../runtime/action";
import type { Runtime } from "../runtime/runtime";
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

async function tick(runtime: Runtime, job: Job): Promise<Verdict> {
  // The database's clock may be ahead of ours, and a Tick that came early would be the last.
  const earlyMs = Number(job.payload) - runtime.now();
  if (earlyMs > 0) return { retry: { inMs: earlyMs } };
  return { save: (unit) => runCommand(unit, requestOf(job), { type: "Tick" }) };
}
