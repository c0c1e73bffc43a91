import { keyOfPath } from "../../definition/field-path";
import { sourcesOf } from "../../definition/form";
import { compileRule, type FormRule, fieldsOfRule, formRulesIn, type StepRule } from "../../definition/form-rule";
import type { Graph, GraphNode } from "../../definition/graph";
import { memoised } from "../../definition/memo";
import { reaches } from "../../definition/topology";
import { fieldRights } from "./rights";

/**
 * The rules that a step checks. A rule that reads a field which the step hides is left out, since trying values until it
 * passes would reveal that field.
 */
export function rulesAt(graph: Graph, node: GraphNode): StepRule[] {
  return rulesIn(graph)(node);
}

const rulesIn = memoised((graph: Graph) =>
  memoised((node: GraphNode): StepRule[] =>
    declaredFor(graph, node)
      .filter((rule) => seesRule(graph, node, rule))
      .map((rule) => stepRuleOf(graph, node, rule)),
  ),
);

/**
 * The rules that a browser can judge as the server does. It has no rows of a table that is closed to its user, and it
 * would look up today's rows for a request that goes by those it has kept.
 */
export function rulesForScreen(
  graph: Graph,
  node: GraphNode,
  { closedTables, isNew }: { closedTables: readonly string[]; isNew: boolean },
): StepRule[] {
  const judged = rulesAt(graph, node).filter((rule) => {
    const { reads, lookups } = compileRule(graph.fields)(rule);
    return (isNew || lookups.length === 0) && !reads.tables.some((table) => closedTables.includes(table));
  });
  return JSON.parse(JSON.stringify(judged));
}

/** The rules of a step's own flow, and of the flows that it runs in. */
export function declaredFor(graph: Graph, node: GraphNode): FormRule[] {
  return [...(node.within ? declaredFor(graph, node.within) : []), ...(formRulesIn(graph).get(node.source) ?? [])];
}

export function seesRule(graph: Graph, node: GraphNode, rule: FormRule): boolean {
  return fieldsOfRule(graph.fields, rule).every((key) => fieldRights(graph, node)(key) !== "hidden");
}

/** Whether a step can change the outcome of a rule. */
export function affectsRule(graph: Graph, node: GraphNode, rule: FormRule): boolean {
  return withSources(graph, fieldsOfRule(graph.fields, rule)).some((key) => sets(graph, node, key));
}

function stepRuleOf(graph: Graph, node: GraphNode, rule: FormRule): StepRule {
  const read = withSources(graph, fieldsOfRule(graph.fields, rule));
  const about = rule.field ? withSources(graph, [keyOfPath(rule.field)]) : read;
  const isSetLater = (key: string): boolean =>
    [...graph.nodes.values()].some(
      (other) => sets(graph, other, key) && reaches(graph, node.id, other.id, { forwardOnly: true }),
    );
  return {
    ...rule,
    mayFix: node === graph.start || about.some((key) => sets(graph, node, key)),
    waitsFor: read.filter((key) => !sets(graph, node, key) && isSetLater(key)),
  };
}

/** Whether a person can edit a field at this node, or its service writes it. */
function sets(graph: Graph, node: GraphNode, key: string): boolean {
  if (node === graph.start || node.type === "approval") return fieldRights(graph, node)(key) === "edit";
  return Object.hasOwn(node.service?.writes ?? {}, key);
}

function withSources({ fields }: Graph, keys: string[]): string[] {
  return [...new Set(keys.flatMap((key) => [key, ...sourcesOf(fields, key)]))];
}
