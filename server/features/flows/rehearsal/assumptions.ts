import type { Expression } from "../../../core/definition/expression";
import type { Graph, GraphEdge, GraphNode } from "../../../core/definition/graph";
import { writerBefore } from "../../../core/definition/written-fields";

/** A condition that a rehearsal cannot work out. It is true if the case assumes so. */
export interface OpenEdge {
  from: GraphNode;
  edge: GraphEdge;
}

/** The key in a case's form that lists the branches assumed to be taken at a node. No real field can have this key. */
export function assumptionKey(node: string): string {
  return `?${node}`;
}

/**
 * Prepares a draft for rehearsal. A condition that depends on a service, an approver, a handler or an `unseen` field is
 * replaced by one that reads the case's assumptions. Inputs, deadlines and reminders are removed, since nothing is
 * called and no time passes.
 */
export function withAssumptions(draft: Graph, unseen: (key: string) => boolean): { graph: Graph; open: OpenEdge[] } {
  const open: OpenEdge[] = [];
  const nodes = new Map<string, GraphNode>();

  for (const from of draft.nodes.values()) {
    const byHandler = from.type === "decision" && from.handler !== undefined;
    const out = from.out.map((edge) => {
      const { steps = [], fields = [] } = edge.when?.reads ?? {};
      const isOpen = (key: string): boolean => unseen(key) || writerBefore(draft, from.id, key) !== undefined;
      if (!byHandler && steps.length === 0 && !fields.some(isOpen)) return edge;
      open.push({ from, edge });
      return { ...edge, when: assumed(from.id, edge.to) };
    });
    const node = { ...from, out, inputs: {}, sends: [], service: undefined };
    if (node.type === "decision") node.handler = undefined;
    if (node.type === "approval") Object.assign(node, { deadline: undefined, reminder: undefined });
    nodes.set(node.id, node);
  }
  return { graph: { ...draft, nodes, start: nodes.get(draft.start.id) as GraphNode<"start"> }, open };
}

function assumed(from: string, to: string): Expression {
  const key = assumptionKey(from);
  const test: Expression["test"] = ({ form }) => (form[key] as string[] | undefined)?.includes(to) ?? false;
  return {
    source: "",
    kind: "yesNo",
    type: { kind: "yesNo" },
    reads: { fields: [], steps: [], columns: [], attributes: [], facts: [], tables: [] },
    lookups: [],
    evaluate: test,
    test,
  };
}
