import type { Expression, Reads } from "./expression";
import { expressionsOf, planOf } from "./form-plan";
import type { Graph } from "./graph";
import { memoised } from "./memo";

/** Every expression of a flow. A request keeps the attributes and the calendar only for those that are listed here. */
export function expressionsIn({ nodes, fields }: Graph): Expression[] {
  return [
    ...[...planOf(fields).values()].flatMap(expressionsOf),
    ...[...nodes.values()].flatMap(({ out }) => out.flatMap(({ when }) => when ?? [])),
    ...[...nodes.values()].flatMap(({ inputs }) => Object.values(inputs)),
  ];
}

/** What a flow's expressions read besides its form and its steps, or `null` if they read nothing of the kind. */
export const outsideReadsOf = memoised((graph: Graph): Pick<Reads, "attributes" | "facts"> | null => {
  const reads = expressionsIn(graph).map((expression) => expression.reads);
  const attributes = [...new Set(reads.flatMap((read) => read.attributes))];
  const facts = [...new Set(reads.flatMap((read) => read.facts))];
  return attributes.length + facts.length > 0 ? { attributes, facts } : null;
});
