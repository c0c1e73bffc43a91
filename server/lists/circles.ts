import type { Graph } from "../definition/graph";
import { memoised } from "../definition/memo";
import { fieldRights, type State } from "../engine";
import { noStep } from "../engine/people/copies";

// Field rights in a form that SQL can check. Fields that the same steps show have one circle of readers.

/** The circle of all who can see the request. */
export const everyone = "0";

export interface Circles {
  of(key: string): string;
  /** Who is in each narrower circle. Under `due` are those who may learn when the request is due. */
  insiders?: Record<string, string[]>;
}

/** No field has this key, so it gets the rights of values that the flow never names. */
const unnamed = "";

export function circlesOf(graph: Graph, { readers, starter }: State): Circles {
  const { byKey, showing, unhidden } = planOf(graph);
  // After a migration, the readers of a step that is gone read nothing.
  const common = Object.keys(readers).every((node) => node === noStep || graph.nodes.has(node)) && unhidden;
  function of(key: string): string {
    const circle = byKey.get(key) ?? (byKey.get(unnamed) as string);
    return circle === common ? everyone : circle;
  }

  const insiders = [...showing]
    .filter(([circle]) => circle !== common)
    .map(([circle, nodes]): [string, string[]] => [
      circle,
      nodes.flatMap((node) => (node === graph.start.id ? [starter, ...(readers[node] ?? [])] : (readers[node] ?? []))),
    ]);
  const { due } = graph.flow;
  const ofDue = due && "field" in due && insiders.find(([circle]) => circle === of(due.field));
  if (ofDue) insiders.push(["due", ofDue[1]]);
  return { of, insiders: insiders.length > 0 ? Object.fromEntries(insiders) : undefined };
}

interface Plan {
  byKey: Map<string, string>;
  /** The nodes whose readers make up each circle. */
  showing: Map<string, string[]>;
  /** The circle of the fields that no step hides. */
  unhidden?: string;
}

const planOf = memoised((graph: Graph): Plan => {
  const nodes = [...graph.nodes.values()];
  const keys = new Set([
    unnamed,
    ...graph.fields.map(({ key }) => key),
    ...nodes.flatMap((node) => Object.keys(("fields" in node && node.fields) || {})),
  ]);
  const plan: Plan = { byKey: new Map(), showing: new Map() };
  const circles = new Map<string, string>();
  for (const key of keys) {
    const shown = nodes.filter((node) => fieldRights(graph, node)(key) !== "hidden").map(({ id }) => id);
    const signature = JSON.stringify(shown);
    const circle = circles.get(signature) ?? `${circles.size + 1}`;
    const isUnhidden = shown.length === nodes.length;
    circles.set(signature, circle);
    plan.byKey.set(key, circle);
    plan.showing.set(circle, isUnhidden ? [...shown, noStep] : shown);
    if (isUnhidden) plan.unhidden = circle;
  }
  return plan;
});
