import { dequal } from "dequal";
import { z } from "zod";
import type { Detail } from "../../features/requests/detail/detail";
import { AssentError } from "../routers/errors";
import type { Inputs } from "../routers/root";
import { action, type FacadeCall } from "./action";
import { badArgument, list, optional, text, whole, without } from "./arguments";
import { submitCodes } from "./codes";
import { JeeflowGraph } from "./jeeflow-graph";
import { requestOfTask } from "./request-record";
import { type Submission, steering, submissionOf } from "./variables";

type SubmitType = Inputs["processTask"]["execute"]["submitType"];

/** jeeflow treats the codes 0, 1 and 5 alike. Here the task's kind decides between an approval and a resubmission. */
const submitTypes = new Map<number, SubmitType | "forward">([
  [submitCodes.apply, "forward"],
  [submitCodes.agree, "forward"],
  [submitCodes.reject, "REJECT"],
  [submitCodes.return, "ROLLBACK"],
  [submitCodes.jump, "JUMP"],
  [submitCodes.resubmit, "forward"],
  [submitCodes.returnToStarter, "ROLLBACK_TO_OPERATOR"],
  [submitCodes.disagree, "COUNTERSIGN_DISAGREE"],
]);

const own = z.object({
  processTaskId: text,
  submitType: optional(whole),
  taskName: optional(text),
  tf_addSignOperators: optional(list),
});

export const execute = action.input(own.extend(steering.shape)).mutation(async ({ ctx, input }) => {
  const { processTaskId: taskId, submitType: code = submitCodes.agree, tf_addSignOperators: added = [] } = input;
  const type = submitTypes.get(code);
  if (!type) throw badArgument("submitType", `Give one of ${[...submitTypes.keys()].join(", ")}`);

  const request = await detailFor(ctx, taskId);
  const offer = request.offers.tasks.find(({ id }) => id === taskId);
  const variables = without(ctx.sent, ...Object.keys(own.shape));
  const submission = submissionOf(variables, input, { fields: request.fields, picks: offer?.picks ?? [] });

  if (added.length > 0) {
    if (type !== "forward") throw badArgument("tf_addSignOperators", "People can be added only with submitType 1");
    return addPeople(ctx, request, { taskId, users: added, node: offer?.node ?? "" }, submission);
  }
  const submitType = type !== "forward" ? type : offer?.kind === "resubmit" ? "RE_APPLY" : "AGREE";
  const targetNode = type === "JUMP" ? input.taskName : undefined;
  await ctx.api.processTask.execute({ taskId, submitType, targetNode, ...submission });
});

async function detailFor({ api }: FacadeCall, taskId: string): Promise<Detail> {
  try {
    return await api.processInstance.detail({ id: requestOfTask(taskId) });
  } catch (error) {
    // The caller may have lost sight of the request because a colleague decided their shared task. Any command on that
    // task is refused with who acted first, so `release` is sent to get that better error.
    if (error instanceof AssentError && error.reason === "REQUEST_NOT_FOUND") await api.processTask.release({ taskId });
    throw error;
  }
}

/**
 * Adds people to a task. On a node with `dynamicCountersign` they are consulted before the caller decides. On any
 * other, the caller agrees now and they are asked afterwards.
 */
async function addPeople(
  { api }: FacadeCall,
  { id, form: present }: Detail,
  { node, ...whom }: { taskId: string; users: string[]; node: string },
  { form, picks, copyTo, comment }: Submission,
): Promise<void> {
  if (picks) throw badArgument("tf_nextNodeOperator", "It cannot go with tf_addSignOperators");
  if (copyTo) await api.processInstance.createCCInstance({ id, users: copyTo });
  const { original } = await api.processInstance.drawing({ id });
  if (!new JeeflowGraph(original).propertiesOf(node)?.flag("dynamicCountersign")) {
    await api.processTask.addSign({ ...whom, position: "after", form, comment });
    return;
  }
  const edited = Object.keys(form).find((key) => !dequal(form[key], present[key]));
  if (edited) throw badArgument(edited, "A consultation cannot change the form");
  await api.processTask.consult({ ...whom, wait: true, comment });
}
