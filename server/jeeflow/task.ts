import { type StepAction, stepActions } from "../definition/node";
import { approversOf, pickOf } from "./approvers";
import type { ApprovalInput, Context } from "./context";
import type { Shape } from "./drawing";
import { fieldRightsOf } from "./field-rights";
import { cannotImport } from "./refusals";
import { timesOf } from "./time";

const actionsByButton = new Map<string, StepAction>([
  ["REJECT", "reject"],
  ["COUNTERSIGN_DISAGREE", "reject"],
  ["ROLLBACK", "return"],
  ["ROLLBACK_TO_OPERATOR", "returnToStarter"],
  ["JUMP", "jump"],
  ["ADD_CANDIDATE", "addCandidate"],
  ["SURROGATE", "addCandidate"],
]);

export function approvalOf(shape: Shape, context: Context): Omit<ApprovalInput, "id"> {
  const approvers = approversOf(shape, context);
  const passes = isRecordTask(shape, context) && approvers.length === 0;
  return {
    type: "approval",
    approvers,
    pick: passes ? undefined : pickOf(shape, approvers, context),
    whenEmpty: passes ? "pass" : undefined,
    fields: fieldRightsOf(shape, context),
    otherFields: "edit",
    actions: actionsOf(shape, context),
    addSignLimit: shape.properties.count("addSignMaxRounds") || undefined,
    afterReturn: afterReturnOf(shape),
    ...timesOf(shape.properties, context),
  };
}

export function afterReturnOf({ properties, id }: Shape): "resume" | undefined {
  const mode = properties.word("reapplyMode") ?? "NORMAL";
  if (mode === "NORMAL") return undefined;
  if (mode === "RETURN_TO_SOURCE") return "resume";
  throw cannotImport(`reapplyMode is "${properties.text("reapplyMode")}", but must be NORMAL or RETURN_TO_SOURCE`, id);
}

function isRecordTask({ properties, id }: Shape, { differences }: Context): boolean {
  const type = properties.word("taskType") ?? "0";
  if (type === "0" || type === "MAJOR") return false;
  const record = type === "2" || type === "RECORD";
  const message = record
    ? "A record task is an ordinary approval, which passes by itself only if nobody is assigned."
    : `taskType "${properties.text("taskType")}" is read as an ordinary approval.`;
  differences.add("TASK_TYPE", message, id);
  return record;
}

/** Everything is allowed, but for what the task switches off. */
function actionsOf({ properties, id }: Shape, { differences }: Context): StepAction[] | undefined {
  const barred = new Set<StepAction>();
  const buttons = properties.list("actionBtns").map((button) => button.toUpperCase());
  if (buttons.length > 0) {
    for (const action of actionsByButton.values()) barred.add(action);
    differences.add("ACTIONS", "The server enforces actionBtns, though agreeing is always allowed.", id);
  }
  for (const button of buttons) {
    const action = actionsByButton.get(button);
    if (action) barred.delete(action);
    else if (button !== "AGREE") differences.add("NO_EFFECT", `The button "${button}" has no effect.`, id);
  }
  if (properties.flag("allowAddSign") === false) barred.add("addSign");
  if (properties.flag("allowRecall") === false) barred.add("takeBack");
  if (properties.flag("dynamicCountersign")) {
    differences.add("ACTIONS", "To ask others and wait for their answers, consult them. It has no round limit.", id);
  }
  return barred.size > 0 ? stepActions.filter((action) => !barred.has(action)) : undefined;
}
