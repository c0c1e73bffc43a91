import { klona } from "klona/json";
import { ExpressionError, failures } from "../definition/expression";
import type { Json, Values } from "../definition/primitives";
import { Refusal } from "../refusal";
import { isWanted, pivotOf, raiseNow, type ServiceNode, serviceNodeOf } from "./calls";
import { markGuardedChanges } from "./form/guards";
import { recordEdit, validValues } from "./form/submit";
import { formRowsOf } from "./kept-rows";
import { reconsider } from "./reconsider";
import type { Run, View } from "./run";
import { scopeAfter } from "./sending";
import type { Call } from "./state";

/**
 * Sets the fields that a step `writes`, once for each call that has applied. The values are checked like a person's, and
 * can void approvals like a person's. If they do not fit, nothing is written and the call has an incident.
 */
export function writeResult(run: Run, call: Call): void {
  const node = serviceNodeOf(run, call);
  if (!node.service?.writes || !isWanted(run.state, call)) return;
  try {
    const values = formAfter(run, node, call);
    if (pivotOf(run.state)) {
      // `reconsider` refuses a change that would reopen a step before the pivot. It must find that out on a copy.
      const trial = { ...run, state: klona(run.state), events: [] };
      record(trial, node, values);
      reconsider(trial);
    }
    record(run, node, values);
  } catch (error) {
    raiseNow(call, { reason: "WRITE_FAILED", detail: detailOf(error) });
  }
}

/** The form with the step's `writes` laid over it. It throws if one of them cannot be worked out or is not valid. */
export function formAfter(
  view: View,
  node: ServiceNode,
  { ordinal, output }: Pick<Call, "ordinal" | "output">,
): Values {
  const writes = node.service?.writes ?? {};
  // What is written ends up in the form, so it reads tables as the form does.
  const scope = { ...scopeAfter(view, node, { ordinal, output }), tables: formRowsOf(view) };
  const edits = Object.entries(writes).map(([key, expression]): [string, Json] => [key, expression.evaluate(scope)]);
  return validValues(view, edits, (key) => Object.hasOwn(writes, key), false);
}

function record(run: Run, node: ServiceNode, values: Values): void {
  const { state } = run;
  const { form, revision, filledBy } = state;
  recordEdit(run, { node: node.id }, values);
  if (state.revision === revision) return;
  markGuardedChanges(run, form, { resubmits: false, byStarter: false });
  const filled = Object.keys(values).flatMap((key) => (Object.hasOwn(form, key) ? [] : [[key, node.id]]));
  state.filledBy = { ...Object.fromEntries(filled), ...filledBy };
}

/** Every reader of the request sees this, so it names fields and never their values. */
function detailOf(error: unknown): string {
  if (error instanceof ExpressionError) return error.message;
  if (!(error instanceof Refusal)) throw error;
  if (error.reason === "PAST_PIVOT") return failures.approvedBeforePivot.en;
  return Object.values(error.details.labels ?? {}).join(", ");
}
