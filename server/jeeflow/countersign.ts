import type { PeopleRule } from "../definition/people-rule";
import type { ApprovalInput, Context } from "./context";
import type { Shape } from "./drawing";
import type { Properties } from "./properties";
import { quorumOf } from "./quorum";

const conditionKey = "countersignCompletionCondition";

export function isCountersign({ kind, properties }: Shape): boolean {
  return kind === "task" && ["1", "ALL", "COUNTERSIGN"].includes(properties.word("performType") ?? "");
}

/** Where to read a key that may also be under `field`. That one wins, as in jeeflow's Java engine. */
export function nested({ properties }: Shape, key: string): Properties {
  const field = properties.child("field");
  if (field.has(key) && field.peek(key) === properties.peek(key)) properties.skip(key);
  return field.has(key) ? field : properties;
}

export function votingOf(
  shape: Shape,
  approvers: PeopleRule[],
  { differences, branchedOn }: Context,
): Pick<ApprovalInput, "mode" | "quorum" | "veto" | "onReject"> {
  const note = (message: string): void => differences.add("COUNTERSIGN", message, shape.id);
  const continues = branchedOn.has(shape);
  const onReject = continues ? "continue" : undefined;
  if (continues) note('The flow branches on the outcome, so the first "no" of any kind ends the step and goes on.');

  // The designer leaves a countersignType on tasks of every kind.
  const order = nested(shape, "countersignType").word("countersignType") ?? "PARALLEL";
  if (!isCountersign(shape)) return { onReject };
  const mode = order === "SEQUENTIAL" || order === "1" ? "inTurn" : "all";
  if (mode === "all" && order !== "PARALLEL" && order !== "0") note(`"${order}" is read as PARALLEL, as jeeflow does.`);

  const condition = nested(shape, conditionKey).text(conditionKey);
  if (condition?.toUpperCase() === "ONE_VOTE_VETO") {
    if (!continues) note("A veto rejects the request. In jeeflow it went on as if approved.");
    return { mode, onReject };
  }
  if (condition === undefined || mode === "inTurn") {
    if (condition !== undefined) differences.noEffect([conditionKey], shape.id);
    if (!continues) note('Everyone must agree: one "no" rejects the request. In jeeflow, disagreeing blocked nothing.');
    return { mode, onReject };
  }

  const [only, ...others] = approvers;
  const quorum = quorumOf(condition, shape.id, only?.type === "users" && !others[0] ? only.users.length : undefined);
  note(`The quorum (${quorum}) counts only agreeing votes, and the step fails once it is out of reach.`);
  return { mode: "vote", quorum, veto: continues || undefined, onReject };
}
