import type { Expression } from "../definition/expression";
import type { Graph, GraphNode } from "../definition/graph";
import { prefixOf } from "../engine/scope";

type Readable = (key: string) => boolean;

/** The steps whose output or error text could echo a field that is hidden from the reader. */
export function hiddenSteps(graph: Graph, readable: Readable): Set<string> {
  const nodes = [...graph.nodes.values()];
  // A handler is given the whole request, whatever its input says.
  const handlers = graph.fields.every(({ key }) => readable(key)) ? [] : nodes.filter(({ type }) => type === "custom");
  const hidden = new Set(handlers.map(({ id }) => id));

  // A step that reads a hidden step is hidden too. Repeat until nothing is added, since nodes come in any order.
  let size: number;
  do {
    size = hidden.size;
    for (const node of nodes) {
      if (node.sends.some((expression) => isHidden(expression, node, readable, hidden))) hidden.add(node.id);
    }
  } while (hidden.size > size);
  return hidden;
}

/** Whether an expression of `node` reads a hidden field or a hidden step. */
export function isHidden(
  { reads }: Expression,
  node: GraphNode,
  readable: Readable,
  hidden: ReadonlySet<string>,
): boolean {
  return !reads.fields.every(readable) || reads.steps.some((step) => hidden.has(prefixOf(node) + step));
}
