import { drawRulesOf, expressionsOfDraw } from "./draw";
import type { Expression, Reads } from "./expression";
import { expressionsOf, planOf } from "./form-plan";
import { ruleExpressionsIn } from "./form-rule";
import type { Graph, GraphNode } from "./graph";
import { memoised } from "./memo";
import { findingRulesOf } from "./node-settings";
import { valuesIn } from "./request-parts";
import { matrixOf, tableRulesOf } from "./table-rule";

/** Every expression of a flow. A request keeps the attributes and the calendar only for those that are listed here. */
export function expressionsIn(graph: Graph): Expression[] {
  const { nodes, fields } = graph;
  return [
    ...[...planOf(fields).values()].flatMap(expressionsOf),
    ...[...nodes.values()].flatMap(({ out }) => out.flatMap(({ when }) => when ?? [])),
    ...[...nodes.values()].flatMap(expressionsOfStep),
    ...matrixExpressionsIn(graph),
    ...ruleExpressionsIn(graph),
    ...drawRulesOf(graph).flatMap(expressionsOfDraw),
  ];
}

/** The expressions of every `table` rule. */
export function matrixExpressionsIn(graph: Graph): Expression[] {
  const rules = tableRulesOf([...graph.nodes.values()].flatMap(findingRulesOf));
  return rules.flatMap((rule) => matrixOf(graph, rule).expressions);
}

/** What a step sends in its call, its look-up and its undos, and what it writes. */
export function expressionsOfStep({ sends, service }: GraphNode): Expression[] {
  if (!service) return sends;
  return [...sends, ...service.undos.flatMap((parts) => valuesIn(parts)), ...Object.values(service.writes ?? {})];
}

/** What a flow's expressions read besides its form and its steps, or `null` if they read nothing of the kind. */
export const outsideReadsOf = memoised((graph: Graph): Pick<Reads, "attributes" | "facts"> | null => {
  const reads = expressionsIn(graph).map((expression) => expression.reads);
  const attributes = [...new Set(reads.flatMap((read) => read.attributes))];
  const facts = [...new Set(reads.flatMap((read) => read.facts))];
  return attributes.length + facts.length > 0 ? { attributes, facts } : null;
});
