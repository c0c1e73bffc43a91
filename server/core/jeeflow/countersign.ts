import type { PeopleRule } from "../definition/people-rule";
import type { ApprovalInput, Context } from "./context";
import type { Shape } from "./drawing";
import type { Properties } from "./properties";
import { quorumOf } from "./quorum";
import { type Sentence, say } from "./sentences";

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
  const note = (said: Sentence): void => differences.add(said, shape.id);
  const continues = branchedOn.has(shape);
  const onReject = continues ? "continue" : undefined;
  if (continues) note(say.branchesOnOutcome);

  // The designer leaves a countersignType on tasks of every kind.
  const order = nested(shape, "countersignType").word("countersignType") ?? "PARALLEL";
  if (!isCountersign(shape)) return { onReject };
  const mode = order === "SEQUENTIAL" || order === "1" ? "inTurn" : "all";
  if (mode === "all" && order !== "PARALLEL" && order !== "0") note(say.readAsParallel(order));

  const condition = nested(shape, conditionKey).text(conditionKey);
  if (condition?.toUpperCase() === "ONE_VOTE_VETO") {
    if (!continues) note(say.veto);
    return { mode, onReject };
  }
  if (condition === undefined || mode === "inTurn") {
    if (condition !== undefined) differences.noEffect([conditionKey], shape.id);
    if (!continues) note(say.unanimous);
    return { mode, onReject };
  }

  const [only, ...others] = approvers;
  const quorum = quorumOf(condition, shape.id, only?.type === "users" && !others[0] ? only.users.length : undefined);
  note(say.quorum(quorum));
  return { mode: "vote", quorum, veto: continues || undefined, onReject };
}
