import type { Expression } from "../definition/expression";
import type { Graph } from "../definition/graph";

type Readable = (key: string) => boolean;

/** The steps whose output or error text could echo a field that is hidden from the reader. */
export function hiddenSteps(graph: Graph, readable: Readable): Set<string> {
  const nodes = [...graph.nodes.values()];
  // A handler is given the whole request, whatever its input says.
  const handlers = graph.fields.every(({ key }) => readable(key)) ? [] : nodes.filter(({ type }) => type === "custom");
  const hidden = new Set(handlers.map(({ id }) => id));

  // Hiding passes from a step to those that read it, and in a loop they may come earlier.
  let size: number;
  do {
    size = hidden.size;
    for (const { id, inputs } of nodes) {
      if (Object.values(inputs).some((input) => readsHidden(input, readable, hidden))) hidden.add(id);
    }
  } while (hidden.size > size);
  return hidden;
}

export function readsHidden({ reads }: Expression, readable: Readable, hidden: ReadonlySet<string>): boolean {
  // An expression names `legal/review` as `review` inside the sub-process, and reaches it as `legal` outside.
  const names = [...hidden].flatMap((id) => id.split("/"));
  return !reads.fields.every(readable) || reads.steps.some((step) => names.includes(step));
}
