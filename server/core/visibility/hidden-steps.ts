import type { Expression } from "../definition/expression";
import type { Graph, GraphNode } from "../definition/graph";
import { prefixOf } from "../engine/scope";
import { readsAny } from "./closed-tables";

/** Which fields someone may read, and which tables and attributes they may not. */
export interface Sight {
  field(key: string): boolean;
  closedTables: readonly string[];
  closedAttributes: readonly string[];
}

/** The steps whose output or error text could echo a field or a row that is hidden from the reader. */
export function hiddenSteps(graph: Graph, sight: Sight): Set<string> {
  const nodes = [...graph.nodes.values()];
  // A handler is given the whole request, whatever its input says.
  const seesAll = sight.closedTables.length === 0 && graph.fields.every(({ key }) => sight.field(key));
  const handlers = seesAll ? [] : nodes.filter(({ type }) => type === "custom");
  const hidden = new Set(handlers.map(({ id }) => id));

  // A step that reads a hidden step is hidden too. Repeat until nothing is added, since nodes come in any order.
  let size: number;
  do {
    size = hidden.size;
    for (const node of nodes) {
      if (node.sends.some((expression) => isHidden(expression, node, sight, hidden))) hidden.add(node.id);
    }
  } while (hidden.size > size);
  return hidden;
}

/** Whether an expression of `node` reads a hidden field, a hidden step, or a closed table or attribute. */
export function isHidden(expression: Expression, node: GraphNode, sight: Sight, hidden: ReadonlySet<string>): boolean {
  const { reads } = expression;
  return (
    readsAny(expression, sight.closedTables) ||
    reads.attributes.some((key) => sight.closedAttributes.includes(key)) ||
    !reads.fields.every(sight.field) ||
    reads.steps.some((step) => hidden.has(prefixOf(node) + step))
  );
}
