import type { Graph } from "../../../core/definition/graph";
import type { NodeType } from "../../../core/definition/node";
import type { Visibility } from "../../../core/visibility/visibility";

/** A flow's shape. It leaves out who approves, what services are sent, and conditions on hidden fields. */
export interface Diagram {
  nodes: {
    id: string;
    type: NodeType;
    title?: string;
    position?: { x: number; y: number };
    within?: string;
    /** On a step where each person has a vote. */
    mode?: "all" | "inTurn" | "vote";
  }[];
  edges: { from: string; to: string; label?: string; when?: string }[];
}

export function diagramOf(graph: Graph, visibility: Pick<Visibility, "choiceAt">): Diagram {
  const nodes = [...graph.nodes.values()];
  return {
    nodes: nodes.map((node) => {
      const { id, type, title, position, within } = node;
      const mode = node.type === "approval" && node.mode !== "any" ? node.mode : undefined;
      return { id, type, title, position, within: within?.id, mode };
    }),
    edges: nodes.flatMap(({ id: from, out }) => {
      // A label such as "over 10,000" says as much as the condition.
      const shown = visibility.choiceAt(from);
      return out.map(({ to, label, when }) => (shown ? { from, to, label, when: when?.source } : { from, to }));
    }),
  };
}
