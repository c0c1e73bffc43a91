import { compileExpression, type Expression } from "./expression";
import type { Field } from "./field";
import type { Flow } from "./flow";
import type { Graph, GraphNode, Subflows } from "./graph";
import type { FlowNode } from "./node";

export { loadSubflows, subflowsOf } from "./subflows";

/** Makes a flow ready to run. It must have passed `checkFlow` with the same sub-flows. */
export function link(flow: Flow, subflows: Subflows = new Map()): Graph {
  const fields = mergedFields(flow, subflows);
  const nodes = new Map<string, GraphNode>();

  function compile(source: string): Expression {
    return compileExpression(source, fields, { otherValues: "keep" });
  }

  function place<Node extends FlowNode>(node: Node, source: Flow, within?: GraphNode<"subprocess">): GraphNode {
    const id = within ? `${within.id}/${node.id}` : node.id;
    const inputs = Object.entries(inputOf(node)).map(([name, input]) => [name, compile(input)]);
    const placed = { ...node, id, source, within, out: [], inputs: Object.fromEntries(inputs) } as GraphNode;
    nodes.set(id, placed);
    return placed;
  }

  function layIn(source: Flow, within?: GraphNode<"subprocess">): GraphNode<"start"> {
    const prefix = within ? `${within.id}/` : "";
    const exits = new Map<string, GraphNode>();
    let start: GraphNode<"start"> | undefined;

    for (const node of source.nodes) {
      const placed = place(node, source, within);
      exits.set(node.id, placed);
      if (placed.type === "start") start = placed;
      if (placed.type === "end" && within) placed.out.push({ to: prefix });
      if (placed.type === "subprocess") {
        const child = subflows.get(placed.id);
        if (!child) throw new Error(`Sub-process "${placed.id}" was linked without its flow "${placed.flow}"`);
        placed.out.push({ to: layIn(child, placed).id });
        exits.set(node.id, place({ type: "join", id: `${node.id}/` }, source, within));
      }
    }
    for (const { from, to, when, ...edge } of source.edges) {
      exits.get(from)?.out.push({ ...edge, to: prefix + to, ...(when && { when: compile(when) }) });
    }
    if (!start) throw new Error(`Flow "${source.name}" was linked without a start node`);
    return start;
  }

  return { flow, start: layIn(flow), nodes, fields };
}

/** The expressions that a step sends, by name. */
export function inputOf(node: FlowNode): Record<string, string> {
  if ("call" in node) return node.call.input;
  return node.type === "custom" ? node.input : {};
}

/** One form for the whole request. The first flow to declare a key defines it. */
export function mergedFields(flow: Flow, subflows: Subflows): Field[] {
  const fields = new Map(flow.form.map((field) => [field.key, field]));
  for (const [id, child] of subflows) {
    const added = child.form.filter((field) => !fields.has(field.key));
    // Without a heading of their own, these would be switched off along with the section before them.
    if (added.length > 0 && [...fields.values()].findLast((field) => field.type === "section")?.showWhen) {
      added.unshift({ type: "section", key: `${id}/`, label: child.title });
    }
    for (const field of added) fields.set(field.key, field);
  }
  return fields.size === flow.form.length ? flow.form : [...fields.values()];
}
