import { reachable } from "../definition/walk";
import type { Context } from "./context";
import { isCountersign } from "./countersign";
import { nearestBefore, type Shape, shapesBefore } from "./drawing";
import { cannotImport } from "./refusals";
import { say } from "./sentences";
import { comparisons, type Term } from "./syntax";
import { stepOf } from "./variables";

const flag = "countersignDisagreeFlag";
const submitTypes = { apply: 0, agree: 1, disagree: 20 };

/** The variables in which jeeflow tells how people decided. */
export function isOutcome(term: Term): term is Term & { kind: "variable" } {
  return term.kind === "variable" && (term.name === flag || term.name === "submitType");
}

/** Turns a comparison such as `countersignDisagreeFlag == 1` into a test of the steps that could have set it. */
export function outcomeTest(
  { operator, left, right }: Term & { kind: "binary" },
  decision: Shape,
  hasDefault: boolean,
  { differences, branchedOn }: Context,
): string {
  const [variable, other] = isOutcome(left) ? [left, right] : [right, left];
  const compare = comparisons[operator];
  if (!compare || !isOutcome(variable) || !("value" in other)) throw outcomeMisread(decision);
  const constant = Number(other.value);
  const holds = (value: number): boolean => (variable === left ? compare(value, constant) : compare(constant, value));

  const tasks = nearestBefore(decision, ({ kind }) => kind === "task");
  const isFlag = variable.name === flag;
  const onYes = holds(isFlag || tasks.length === 0 ? submitTypes.apply : submitTypes.agree);
  const onNo = holds(isFlag ? 1 : submitTypes.disagree);
  // A plain rejection never reached an edge in jeeflow, so an ordinary task counts only where nothing else is meant.
  const countersigns = isFlag ? countersignsBefore(decision, tasks) : tasks.filter(isCountersign);
  const meansAnyTask = isFlag ? countersigns.length === 0 : constant === submitTypes.disagree;
  const deciders = meansAnyTask ? tasks : countersigns;

  if (onYes === onNo || deciders.length === 0) {
    differences.add(say.always(`${variable.name} ${operator} ${other.value}`, onYes), decision.id);
    return String(onYes);
  }
  if (onNo || hasDefault) for (const task of deciders) branchedOn.add(task);
  differences.add(say.latestOutcome(variable.name), decision.id);
  const refused = deciders.map((task) => `${stepOf(task)}.approved == false`).join(" || ");
  return onNo ? `(${refused})` : `!(${refused})`;
}

export function outcomeMisread({ id }: Shape): Error {
  return cannotImport(`submitType and ${flag} can only be compared with a number, on a decision's edge`, id);
}

/** The flag outlives its step. A countersign that comes earlier only by way of a loop is left out. */
function countersignsBefore(decision: Shape, nearest: Shape[]): Shape[] {
  const later = reachable([decision], (shape) => (shape.kind === "start" ? [] : shape.out.map(({ to }) => to)));
  const direct = (shape: Shape): boolean => !later.has(shape) || nearest.includes(shape);
  return shapesBefore(decision, () => false).filter((shape) => isCountersign(shape) && direct(shape));
}
