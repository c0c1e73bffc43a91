import { compilePublished, type Expression } from "./expression";
import type { Flow } from "./flow";
import type { Graph, GraphNode, Subflows } from "./graph";
import { callerOf, inputOf, layOut } from "./layout";

export { loadSubflows, subflowsOf } from "./subflows";

/** Makes a flow ready to run. It must have passed `checkFlow` with the same sub-flows. */
export function link(flow: Flow, subflows: Subflows = new Map()): Graph {
  const { fields, ...layout } = layOut(flow, subflows);
  const compile = (source: string): Expression => compilePublished(source, fields);
  const nodes = new Map<string, GraphNode>();
  let start: GraphNode<"start"> | undefined;

  for (const laid of layout.nodes) {
    if (laid.type === "subprocess" && !subflows.has(laid.id)) {
      throw new Error(`Sub-process "${laid.id}" was linked without its flow "${laid.flow}"`);
    }
    const inputs = Object.entries(inputOf(laid)).map(([name, source]) => [name, compile(source)]);
    const node: GraphNode = { ...laid, out: [], inputs: Object.fromEntries(inputs) };
    const caller = callerOf(node.id);
    if (caller !== undefined) node.within = nodes.get(caller) as GraphNode<"subprocess">;
    else if (node.type === "start") start = node;
    nodes.set(node.id, node);
  }
  for (const { from, when, ...edge } of layout.edges) {
    nodes.get(from)?.out.push(when ? { ...edge, when: compile(when) } : edge);
  }
  if (!start) throw new Error(`Flow "${flow.name}" was linked without a start node`);
  return { flow, start, nodes, fields };
}
