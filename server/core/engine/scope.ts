import { dequal } from "dequal";
import { costs, ExpressionError, type Scope } from "../definition/expression";
import type { GraphNode } from "../definition/graph";
import type { Values } from "../definition/primitives";
import { isSameAmount } from "../definition/stored-amount";
import { effortOf } from "./effort";
import { stepFacts } from "./facts";
import type { View } from "./run";
import type { Visit } from "./state";
import { changedSince } from "./trail";

export { starterFacts } from "./facts";

/** What the expressions of `node` can read. A sub-process knows its own steps, by their own ids. */
export function scopeOf(view: View, node: GraphNode): Scope {
  const { state } = view;
  const prefix = prefixOf(node);
  const own = (): Values =>
    Object.fromEntries(
      Object.entries(state.steps).flatMap(([id, output]) =>
        id.startsWith(prefix) ? [[id.slice(prefix.length), output]] : [],
      ),
    );
  return {
    form: state.form,
    starter: stepFacts(view),
    steps: prefix ? own() : state.steps,
    effort: effortOf(view),
  };
}

/** The prefix of the node ids in `node`'s own flow: `legal/` inside sub-process `legal`, and empty in the main flow. */
export function prefixOf(node: GraphNode): string {
  return node.within ? `${node.within.id}/` : "";
}

export function inputOf(view: View, node: GraphNode): Values {
  const scope = scopeOf(view, node);
  const inputs = Object.entries(node.inputs).map(([key, expression]) => {
    const value = expression.evaluate(scope);
    // Inputs are stored with the request, so their size counts too.
    effortOf(view).spend(JSON.stringify(value).length * costs.character);
    return [key, value];
  });
  return Object.fromEntries(inputs);
}

/** Whether an edit since the visit began has made `node`'s input differ from what was sent. */
export function hasOtherInput(view: View, visit: Visit, node: GraphNode, sent: Values | undefined): boolean {
  const reads = Object.values(node.inputs).flatMap((input) => input.reads.fields);
  if (changedSince(view.state, visit.revision, reads).length === 0) return false;
  return differsOrFails(() => {
    const input = inputOf(view, node);
    // An amount may have been sent with fewer digits than its currency has now.
    for (const [name, { kind }] of Object.entries(node.inputs)) {
      if (sent && kind === "number" && isSameAmount(input[name], sent[name])) input[name] = sent[name] ?? null;
    }
    return !dequal(input, sent);
  });
}

/** An expression that an edit has broken counts as changed: passing its node again raises the incident. */
export function differsOrFails(differs: () => boolean): boolean {
  try {
    return differs();
  } catch (error) {
    if (error instanceof ExpressionError) return true;
    throw error;
  }
}
