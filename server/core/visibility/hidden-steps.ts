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
      if (hiddenInputsOf(node, readable, hidden).length > 0) hidden.add(node.id);
    }
  } while (hidden.size > size);
  return hidden;
}

/** The names of the inputs that read a hidden field or a hidden step. */
export function hiddenInputsOf(node: GraphNode | undefined, readable: Readable, hidden: ReadonlySet<string>): string[] {
  if (!node) return [];
  const isHidden = (step: string): boolean => hidden.has(prefixOf(node) + step);
  return Object.entries(node.inputs)
    .filter(([, { reads }]) => !reads.fields.every(readable) || reads.steps.some(isHidden))
    .map(([name]) => name);
}
