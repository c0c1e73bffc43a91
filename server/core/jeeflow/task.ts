import { type StepAction, stepActions } from "../definition/node";
import { approversOf, pickOf } from "./approvers";
import type { ApprovalInput, Context } from "./context";
import type { Shape } from "./drawing";
import { fieldRightsOf } from "./field-rights";
import { cannotImport } from "./refusals";
import { say } from "./sentences";
import { timesOf } from "./time";

const actionsByButton = new Map<string, StepAction>([
  ["REJECT", "reject"],
  ["COUNTERSIGN_DISAGREE", "reject"],
  ["ROLLBACK", "return"],
  ["ROLLBACK_TO_OPERATOR", "returnToStarter"],
  ["JUMP", "jump"],
]);

/** jeeflow's screen offers to share a task whatever `actionBtns` lists, and a step that cannot be agreed is stuck. */
const standingButtons = ["AGREE", "ADD_CANDIDATE", "SURROGATE"];

export function approvalOf(shape: Shape, context: Context): Omit<ApprovalInput, "id"> {
  const approvers = approversOf(shape, context);
  return {
    type: "approval",
    approvers,
    pick: pickOf(shape, approvers, context),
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

/** Every task type is an approval, but a record task that names nobody is just a mark on the way. */
export function isEmptyRecord({ properties, id }: Shape, { differences }: Context): boolean {
  const type = properties.word("taskType") ?? "0";
  if (type === "0" || type === "MAJOR") return false;
  const named = ["assignee", "assignmentHandler", "roleCode"].some((key) => properties.has(key));
  const empty = (type === "2" || type === "RECORD") && !named;
  differences.add(empty ? say.emptyRecord : say.taskType(properties.text("taskType") ?? type), id);
  if (empty) properties.skip("performType");
  return empty;
}

/** Everything is allowed, but for what the task switches off. */
function actionsOf({ properties, id }: Shape, { differences }: Context): StepAction[] | undefined {
  const barred = new Set<StepAction>();
  const buttons = properties.list("actionBtns").map((button) => button.toUpperCase());
  if (buttons.length > 0) {
    for (const action of actionsByButton.values()) barred.add(action);
    differences.add(say.buttonsEnforced, id);
  }
  for (const button of buttons) {
    const action = actionsByButton.get(button);
    if (action) barred.delete(action);
    else if (!standingButtons.includes(button)) differences.add(say.button(button), id);
  }
  if (properties.flag("allowAddSign") === false) barred.add("addSign");
  if (properties.flag("allowRecall") === false) barred.add("takeBack");
  if (properties.flag("dynamicCountersign")) {
    differences.add(say.consult, id);
  }
  return barred.size > 0 ? stepActions.filter((action) => !barred.has(action)) : undefined;
}
