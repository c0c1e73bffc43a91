import { compilePublished, type Expression } from "./expression";
import type { Flow } from "./flow";
import type { Graph, GraphNode, Subflows } from "./graph";
import { callerOf, layOut } from "./layout";
import type { FlowNode } from "./node";
import { mapParts, undoPartsOf, valuesIn } from "./request-parts";
import type { FlowTable } from "./table-shape";

export { loadSubflows, subflowsOf } from "./subflows";

/** Makes a flow ready to run. It must have passed `checkFlow` with the same sub-flows and tables. */
export function link(flow: Flow, subflows: Subflows = new Map(), tables: readonly FlowTable[] = []): Graph {
  const { fields, ...layout } = layOut(flow, subflows, tables);
  const compile = (source: string): Expression => compilePublished(source, fields, { tables });
  const nodes = new Map<string, GraphNode>();
  let start: GraphNode<"start"> | undefined;

  for (const laid of layout.nodes) {
    if (laid.type === "subprocess" && !subflows.has(laid.id)) {
      throw new Error(`Sub-process "${laid.id}" was linked without its flow "${laid.flow}"`);
    }
    const node: GraphNode = { ...laid, out: [], ...compileStep(laid, compile) };
    const caller = callerOf(node.id);
    if (caller !== undefined) node.within = nodes.get(caller) as GraphNode<"subprocess">;
    else if (node.type === "start") start = node;
    nodes.set(node.id, node);
  }
  for (const { from, when, ...edge } of layout.edges) {
    nodes.get(from)?.out.push(when ? { ...edge, when: compile(when) } : edge);
  }
  if (!start) throw new Error(`Flow "${flow.name}" was linked without a start node`);
  return { ...(tables.length > 0 && { tables }), flow, start, nodes, fields };
}

function compileStep(
  node: FlowNode,
  compile: (source: string) => Expression,
): Pick<GraphNode, "inputs" | "sends" | "service"> {
  const each = (source: string): Expression => compile(source);
  const call = mapParts("call" in node ? node.call : node.type === "custom" ? node : {}, each);
  const inputs = call.input ?? {};
  if (!("call" in node)) return { inputs, sends: valuesIn(call) };

  const lookUp = node.type === "command" && node.lookUp ? mapParts(node.lookUp, each) : undefined;
  const undos = undoPartsOf(node).map((parts) => mapParts(parts, each));
  const writes = mapParts({ input: node.writes }, each).input;
  return { inputs, sends: [...valuesIn(call), ...valuesIn(lookUp)], service: { call, lookUp, undos, writes } };
}
