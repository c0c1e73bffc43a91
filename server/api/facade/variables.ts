import { z } from "zod";
import type { Field } from "../../core/definition/field";
import type { Values } from "../../core/definition/primitives";
import type { PickOffer, Picks } from "../../core/engine";
import { keyPrefix } from "../../core/jeeflow/form";
import type { Heading } from "../../features/requests/lists/request-row";
import { type Arguments, badArgument, list, optional, text, without } from "./arguments";

const taskPrefix = "tf_";

/** The variables that steer a submission. All others are the form's. */
export const steering = z.object({
  f_ccActors: optional(list),
  tf_ccActors: optional(list),
  f_nextNodeOperator: optional(list),
  tf_nextNodeOperator: optional(list),
  tf_approvalComment: optional(text),
});

/** Variables that are ignored: a front end may echo them back, but Assent works them out itself. */
const derived = /^(u_\w+|operator|submitType|autoGenTitle|isFirstTaskNode|countersignDisagreeFlag|BUSINESS_NO)$/;

export interface Submission {
  form: Arguments;
  picks?: Picks;
  copyTo?: string[];
  comment?: string;
}

/** Splits jeeflow's variables into form, picks, copies and comment. `sent` excludes the action's own arguments. */
export function submissionOf(
  sent: Arguments,
  said: z.output<typeof steering>,
  offered: { fields: Field[]; picks: PickOffer[] },
): Submission {
  const variables = Object.entries(without(sent, ...Object.keys(steering.shape))).filter(([key]) => !derived.test(key));
  // Replies give each value as both `amount` and `f_amount`. Screens edit the prefixed one, so it comes last and wins.
  const values = new Map([
    ...variables.filter(([key]) => !key.startsWith(keyPrefix)),
    ...variables.flatMap(([key, value]) =>
      key.startsWith(keyPrefix) ? [[key.slice(keyPrefix.length), value] as const] : [],
    ),
  ]);
  for (const { key, type } of offered.fields) {
    const value = values.get(key);
    if (type === "yesNo" && (value === "true" || value === "false")) values.set(key, value === "true");
  }
  const copyTo = [...(said.f_ccActors ?? []), ...(said.tf_ccActors ?? [])];
  return {
    form: Object.fromEntries(values),
    picks: picksOf(said.tf_nextNodeOperator ?? said.f_nextNodeOperator ?? [], offered.picks),
    copyTo: copyTo.length > 0 ? [...new Set(copyTo)] : undefined,
    comment: said.tf_approvalComment,
  };
}

function picksOf(people: string[], offers: PickOffer[]): Picks | undefined {
  if (people.length === 0) return undefined;
  if (offers.length === 0) throw badArgument("nextNodeOperator", "No step's approvers can be picked here");
  return Object.fromEntries(offers.map(({ node }) => [node, people]));
}

/** A request's variables, from as much of its form as the reader sees. */
export function variablesOf({ starter, businessKey, number, flow }: Heading, form: Values = {}): Values {
  return {
    ...formDataOf(form),
    ...Object.fromEntries(Object.entries(form).filter(isOfTask)),
    u_userId: starter.username,
    u_realName: starter.name,
    BUSINESS_NO: businessKey,
    autoGenTitle: `${number} ${flow.title} (${starter.name})`,
  };
}

export function formDataOf(form: Values): Values {
  const entries = Object.entries(form).filter((entry) => !isOfTask(entry));
  return Object.fromEntries([...entries, ...entries.map(([key, value]) => [keyPrefix + key, value])]);
}

export function taskFormDataOf(form: Values): Values {
  const entries = Object.entries(form).filter(isOfTask);
  return Object.fromEntries([...entries.map(([key, value]) => [key.slice(taskPrefix.length), value]), ...entries]);
}

function isOfTask([key]: [string, unknown]): boolean {
  return key.startsWith(taskPrefix);
}
