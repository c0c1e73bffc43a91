import { Graph, layout, type Point } from "@dagrejs/dagre";
import type { NodeType } from "@/server/core/definition/node";
import type { Scene } from "./scene";

export interface Size {
  width: number;
  height: number;
}

export type PlacedNode<Node = Scene["nodes"][number]> = Node & Point & Size;
export type RoutedEdge<Edge = Scene["edges"][number]> = Edge & { points: Point[]; labelAt: Point };

export interface Arrangement<Node, Edge> {
  nodes: PlacedNode<Node>[];
  edges: RoutedEdge<Edge>[];
  height: number;
}

/** How much room each thing gets. */
export interface Spacing<Node, Edge> {
  node(node: Node): Size;
  label(edge: Edge): Size | undefined;
}

/** Whether a node only controls the route. Those are drawn small, so that the steps where work happens stand out. */
export function isControlNode(type: NodeType): boolean {
  return ["start", "end", "decision", "fork", "join"].includes(type);
}

export const labelSize = { width: 130, height: 20 };

export const compact: Spacing<{ type: NodeType }, { label?: string }> = {
  node: ({ type }) => (isControlNode(type) ? { width: 124, height: 28 } : { width: 176, height: 48 }),
  label: ({ label }) => (label ? labelSize : undefined),
};

/** Lays a flow out from top to bottom. A node's `x` and `y` are its top left corner. */
export function arrange<Node extends { id: string }, Edge extends { from: string; to: string }>(
  { nodes, edges }: { nodes: Node[]; edges: Edge[] },
  spacing: NoInfer<Spacing<Node, Edge>>,
): Arrangement<Node, Edge> {
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: "TB", nodesep: 24, ranksep: 30 });
  for (const node of nodes) graph.setNode(node.id, { ...spacing.node(node) });
  for (const [index, edge] of edges.entries()) {
    const label = spacing.label(edge);
    graph.setEdge(edge.from, edge.to, label ? { ...label, labelpos: "c" } : {}, String(index));
  }
  // Branches stay in the order of their edges, from left to right, even where another order has fewer crossings.
  layout(graph, { disableOptimalOrderHeuristic: true });
  return {
    nodes: nodes.map((node) => {
      const { x, y, width, height } = graph.node(node.id);
      return { ...node, x: x - width / 2, y: y - height / 2, width, height };
    }),
    edges: edges.map((edge, index) => {
      const { points, x = 0, y = 0 } = graph.edge(edge.from, edge.to, String(index));
      return { ...edge, points, labelAt: { x, y } };
    }),
    height: graph.graph().height,
  };
}

/** An SVG path through the points, with its corners rounded off. */
export function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x},${y}`;
      return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
    })
    .join(" ");
}
