import { dequal } from "dequal";
import { filledPath } from "../definition/address";
import { costs, type Expression, ExpressionError, failures, type Scope } from "../definition/expression";
import type { GraphNode } from "../definition/graph";
import { isBlank } from "../definition/plain-json";
import type { Json, Values } from "../definition/primitives";
import { mapParts, type Parts, partNames, valuesIn } from "../definition/request-parts";
import { undoTargets } from "../definition/service";
import type { Address } from "../definition/service-settings";
import { isSameAmount } from "../definition/stored-amount";
import type { ServiceNode } from "./calls";
import type { View } from "./run";
import { differsOrFails, prefixOf, scopeOf } from "./scope";
import type { Call, Visit } from "./state";
import { changedSince } from "./trail";

// Works out the values that a step sends: to its handler, or in its call, its look-up and its undos.

export type Sent = Parts<Json> & { input: Values };

/** What a service or custom step would send now. It throws an `ExpressionError` if that cannot be sent. */
export function sentBy(view: View, node: GraphNode, ordinal = 1): Sent {
  const scope = scopeOf(view, node);
  if (!node.service) return evaluated({ input: node.inputs }, scope) as Sent;
  scope.callNumber = ordinal;
  const sent = evaluated(node.service.call, scope) as Sent;
  if ("call" in node && "path" in node.call) expectAddressable(node.call, sent);
  return sent;
}

export function isSameRequest(one: Parts<Json>, other: Parts<Json>): boolean {
  return partNames.every((part) => dequal(one[part], other[part]));
}

/** Whether an edit since the visit began has made what `node` would send differ from what it sent. */
export function hasOtherInput(
  view: View,
  visit: Visit,
  node: GraphNode,
  sent: Parts<Json> & { ordinal?: number },
): boolean {
  const reads = node.sends.flatMap((expression) => expression.reads.fields);
  if (changedSince(view.state, visit.revision, reads).length === 0) return false;
  return differsOrFails(() => {
    const now = sentBy(view, node, sent.ordinal);
    // An amount may have been sent with fewer digits than its currency has now.
    for (const [name, { kind }] of Object.entries(node.inputs)) {
      const was = sent.input?.[name];
      if (kind === "number" && isSameAmount(now.input[name], was)) now.input[name] = was ?? null;
    }
    return !isSameRequest(now, sent);
  });
}

/**
 * What the step's look-up sends, unless it could find another call's record. That is so if a value is blank, or if it
 * would ask the same as for the step's previous call, whose cancelled order the service may still list.
 */
export function lookUpOf(view: View, node: ServiceNode, ordinal: number): Parts<Json> | undefined {
  const parts = node.service?.lookUp;
  if (!parts || node.type !== "command" || !node.lookUp) return undefined;
  const sentFor = (callNumber: number): Parts<Json> => evaluated(parts, { ...scopeOf(view, node), callNumber });
  try {
    const sent = sentFor(ordinal);
    filledPath(node.lookUp.path, sent);
    return valuesIn(sent).some(isBlank) || (ordinal > 1 && isSameRequest(sent, sentFor(0))) ? undefined : sent;
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

/**
 * Keeps the values that the step's undos read. An undo often follows an edit, and must name the supplier that the call
 * named, not the new one.
 */
export function snapshotOf(view: View, node: ServiceNode): Call["snapshot"] {
  const undos = node.service?.undos.flatMap((parts) => valuesIn(parts)) ?? [];
  if (undos.length === 0) return undefined;
  const reads = [...undos, ...Object.values(node.service?.writes ?? {})].map((expression) => expression.reads);
  const { form, steps } = scopeOf(view, node);
  const pick = (values: Values, keys: string[]): Values =>
    Object.fromEntries(keys.map((key) => [key, Object.hasOwn(values, key) ? (values[key] ?? null) : null]));
  const [fieldKeys, stepIds] = [reads.flatMap((read) => read.fields), reads.flatMap((read) => read.steps)];
  return { form: pick(form, fieldKeys), steps: pick(steps, stepIds) };
}

/** What the expressions of a step read once its call has an outcome: the step's own output is `steps.<id>`. */
export function scopeAfter(view: View, node: ServiceNode, call: Pick<Call, "ordinal" | "output" | "snapshot">): Scope {
  const scope = scopeOf(view, node);
  return {
    ...scope,
    callNumber: call.ordinal ?? 1,
    form: { ...scope.form, ...call.snapshot?.form },
    steps: { ...scope.steps, ...call.snapshot?.steps, [ownId(node)]: call.output ?? null },
  };
}

/** What an undo sends. It throws an `ExpressionError` if it lacks a value, such as the id from a reply that was lost. */
export function sentByUndo(
  view: View,
  node: ServiceNode,
  call: Pick<Call, "ordinal" | "output" | "snapshot">,
  index: number,
): Parts<Json> {
  const [target, parts] = [undoTargets(node)[index], node.service?.undos[index]];
  if (!target || !parts || "executor" in target) return {};
  if (valuesIn(parts).length === 0) return parts.input ? { input: {} } : {};

  const scope = scopeAfter(view, node, call);
  const readsOutput = ({ reads }: Expression): boolean => reads.steps.includes(ownId(node));
  // A field that the step writes stands for this call's result, whatever the form holds by now.
  const fields = valuesIn(parts).flatMap(({ reads }) => reads.fields);
  const writes = Object.entries(node.service?.writes ?? {}).filter(([key]) => fields.includes(key));
  Object.assign(scope.form, Object.fromEntries(writes.map(([key, write]) => [key, write.evaluate(scope)])));
  const needsOutput = (expression: Expression): boolean =>
    readsOutput(expression) ||
    writes.some(([key, write]) => expression.reads.fields.includes(key) && readsOutput(write));

  const sent = mapParts(parts, (expression) => {
    const value = spentOn(expression, scope);
    if (needsOutput(expression) && ((call.output ?? null) === null || lacksValue(value, expression))) {
      throw new ExpressionError(failures.outputMissing);
    }
    return value;
  });
  expectAddressable(target, sent);
  return sent;
}

/** Whether a value is null, or has a null within a list or an object that the expression builds. */
function lacksValue(value: Json, built: Pick<Expression, "kind">): boolean {
  if (value === null || typeof value !== "object" || built.kind === "unknown") return value === null;
  return Object.values(value).some((member) => lacksValue(member, built));
}

function expectAddressable({ method, path }: Address, sent: Parts<Json>): void {
  // Leaving out a blank filter would turn `DELETE /orders?id=` into `DELETE /orders`.
  if (method === "DELETE" && Object.values(sent.query ?? {}).some(isBlank)) {
    throw new ExpressionError(failures.blankParameter);
  }
  filledPath(path, sent);
}

function evaluated(parts: Parts<Expression>, scope: Scope): Parts<Json> {
  return mapParts(parts, (expression) => spentOn(expression, scope));
}

/** Evaluates an expression. What is sent is stored with the request, so its size counts as effort too. */
function spentOn(expression: Expression, scope: Scope): Json {
  const value = expression.evaluate(scope);
  scope.effort?.spend(JSON.stringify(value).length * costs.character);
  return value;
}

function ownId(node: GraphNode): string {
  return node.id.slice(prefixOf(node).length);
}
