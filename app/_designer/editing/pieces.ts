import type { Edge, Flow } from "@/server/core/definition/flow";
import { type FlowNode, type NodeType, nodeKinds, nodeSchema } from "@/server/core/definition/node";
import { beyond, blocksOf } from "./blocks";
import { loosened } from "./draft";

/** A part of a flow that fits into an edge. It is entered at its first node, and left by its edges to `beyond`. */
export interface Piece {
  nodes: [FlowNode, ...FlowNode[]];
  edges: Edge[];
}

export type PieceType = Exclude<NodeType, "start">;

const newNodeSchema = loosened(nodeSchema);

function newNode(type: NodeType, id: string = type): FlowNode {
  return newNodeSchema.parse({ id, type, ...nodeKinds[type].initial });
}

function path(...ids: string[]): Edge[] {
  return ids.slice(1).map((to, index) => ({ from: ids[index] ?? beyond, to }));
}

/** A decision comes with two empty branches, and a fork with two approvals and its join. */
export function newPiece(type: PieceType): Piece {
  const node = newNode(type);
  switch (type) {
    case "end":
      return { nodes: [node], edges: [] };
    case "decision":
      return { nodes: [node], edges: [...path(type, beyond), ...path(type, beyond)] };
    case "fork":
      return {
        nodes: [node, newNode("approval", "approval1"), newNode("approval", "approval2"), newNode("join")],
        edges: [...path(type, "approval1", "join", beyond), ...path(type, "approval2", "join")],
      };
    default:
      return { nodes: [node], edges: path(type, beyond) };
  }
}

/** A node and its block, to paste elsewhere. A start, an end, a join or a block with several exits cannot be copied. */
export function copyOf(flow: Flow, id: string): Piece | undefined {
  const first = flow.nodes.find((node) => node.id === id);
  if (!first || ["start", "end", "join"].includes(first.type)) return undefined;
  const { ids, next } = blocksOf(flow)(id);
  const edges = flow.edges.filter(({ from }) => ids.has(from));
  if (next === undefined || ids.has(next) || edges.some(({ to }) => to !== next && !ids.has(to))) return undefined;
  return {
    nodes: [first, ...flow.nodes.filter((node) => node !== first && ids.has(node.id))],
    edges: edges.map((edge) => (edge.to === next ? { ...edge, to: beyond } : edge)),
  };
}
