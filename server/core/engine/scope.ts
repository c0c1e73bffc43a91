import { dequal } from "dequal";
import { costs, ExpressionError, type Scope, type StarterFacts } from "../definition/expression";
import type { GraphNode } from "../definition/graph";
import type { Values } from "../definition/primitives";
import { isSameAmount } from "../definition/stored-amount";
import { effortOf } from "./effort";
import type { View } from "./run";
import type { Visit } from "./state";
import { changedSince } from "./trail";
import type { Directory } from "./world";

/** What the expressions of `node` can read. A sub-process knows its own steps, by their own ids. */
export function scopeOf(view: View, node: GraphNode): Scope {
  const { state, world } = view;
  const prefix = prefixOf(node);
  const own = (): Values =>
    Object.fromEntries(
      Object.entries(state.steps).flatMap(([id, output]) =>
        id.startsWith(prefix) ? [[id.slice(prefix.length), output]] : [],
      ),
    );
  return {
    form: state.form,
    starter: starterFacts(world.directory, state.starter),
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

export function starterFacts(directory: Directory, username: string): StarterFacts {
  const person = directory.person(username);
  return {
    username,
    name: person?.name ?? username,
    department: person?.departments[0] ?? null,
    departments: person?.departments ?? [],
    manager: person?.manager ?? null,
    roles: person?.roles.map((role) => role.name) ?? [],
    posts: person?.posts.map((post) => post.name) ?? [],
    timeZone: directory.calendar.timeZone,
    formerDepartmentNames: directory.formerDepartmentNames,
  };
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
