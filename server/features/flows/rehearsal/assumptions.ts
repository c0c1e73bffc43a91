import type { Expression } from "../../../core/definition/expression";
import type { Graph, GraphEdge, GraphNode } from "../../../core/definition/graph";

/** A condition that a rehearsal cannot work out. It is true if the case assumes so. */
export interface OpenEdge {
  from: GraphNode;
  edge: GraphEdge;
}

/** A case lists the targets that it assumes at a node among its form's values, under a key that no field can have. */
export function assumptionKey(node: string): string {
  return `?${node}`;
}

/**
 * The draft as the engine is to play it. What a service, an approver, a handler or an `unseen` field would
 * decide is left to each case's assumptions. Nothing is called and no time passes, so inputs and clocks go.
 */
export function withAssumptions(draft: Graph, unseen: (key: string) => boolean): { graph: Graph; open: OpenEdge[] } {
  const open: OpenEdge[] = [];
  const nodes = new Map<string, GraphNode>();

  for (const from of draft.nodes.values()) {
    const byHandler = from.type === "decision" && from.handler !== undefined;
    const out = from.out.map((edge) => {
      const { steps = [], fields = [] } = edge.when?.reads ?? {};
      if (!byHandler && steps.length === 0 && !fields.some(unseen)) return edge;
      open.push({ from, edge });
      return { ...edge, when: assumed(from.id, edge.to) };
    });
    const node = { ...from, out, inputs: {} };
    if (node.type === "decision") node.handler = undefined;
    if (node.type === "approval") Object.assign(node, { deadline: undefined, reminder: undefined });
    nodes.set(node.id, node);
  }
  return { graph: { ...draft, nodes, start: nodes.get(draft.start.id) as GraphNode<"start"> }, open };
}

function assumed(from: string, to: string): Expression {
  const key = assumptionKey(from);
  const test: Expression["test"] = ({ form }) => (form[key] as string[] | undefined)?.includes(to) ?? false;
  return { source: "", kind: "yesNo", reads: { fields: [], steps: [], columns: [] }, evaluate: test, test };
}
