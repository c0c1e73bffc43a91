import { Graph, layout, type Point } from "@dagrejs/dagre";
import type { NodeType } from "@/server/definition/node";
import type { Scene } from "./scene";

export type PlacedNode = Scene["nodes"][number] & Point & { width: number; height: number };
export type RoutedEdge = Scene["edges"][number] & { points: Point[]; labelAt: Point };

export interface Arrangement {
  nodes: PlacedNode[];
  edges: RoutedEdge[];
  height: number;
}

/** Nodes that only steer are drawn small, so that the steps where work happens stand out. */
export function steers(type: NodeType): boolean {
  return ["start", "end", "decision", "fork", "join"].includes(type);
}

export const labelSize = { width: 130, height: 20 };

/** Lays a flow out from top to bottom. A node's `x` and `y` are its top left corner. */
export function arrange({ nodes, edges }: Scene): Arrangement {
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: "TB", nodesep: 24, ranksep: 30 });
  for (const { id, type } of nodes) {
    graph.setNode(id, steers(type) ? { width: 124, height: 28 } : { width: 176, height: 48 });
  }
  for (const [index, { from, to, label }] of edges.entries()) {
    graph.setEdge(from, to, label ? { ...labelSize, labelpos: "c" } : {}, String(index));
  }
  layout(graph);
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
