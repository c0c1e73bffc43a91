import { z } from "zod";
import { runCommand } from "../actions/action";
import type { Runtime } from "../transaction/runtime";
import { type Job, type JobResult, requestOf } from "./handler";

const editSchema = z.object({ keys: z.array(z.string()), lastId: z.int() });

/** Gives new ids to the tasks that release 0.1.0 left open across an edit. A migration leaves this job. */
export async function reopenTasks(_: Runtime, job: Job): Promise<JobResult> {
  const edit = editSchema.parse(job.payload);
  return { save: (unit) => runCommand(unit, requestOf(job), { type: "ReopenTasks", ...edit }) };
}
