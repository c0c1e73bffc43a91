import type { Edge, Flow } from "@/server/core/definition/flow";
import { beyond, blocksOf, edgesFrom, reached, splits } from "./blocks";
import { unusedName } from "./draft";
import { newPiece, type Piece } from "./pieces";
import { tidied } from "./remove";
import { renamed } from "./rename";

/** Where a piece can go: one edge, or the edges by which a decision's branches arrive at one node. */
export type Spot = readonly Edge[];

export interface Insertion {
  flow: Flow;
  /** The piece's first node. */
  id: string;
}

/**
 * Inserts a piece. The edges of `spot` keep their conditions and lead to the piece, which leads to their old target.
 */
export function insert(flow: Flow, spot: Spot, piece: Piece): Insertion {
  const taken = new Set(flow.nodes.map(({ id }) => id));
  const names = new Map<string, string>();
  for (const { id } of piece.nodes) {
    const name = unusedName(id, taken);
    taken.add(name);
    names.set(id, name);
  }
  const { nodes, edges } = renamed(piece, names.set(beyond, spot[0]?.to ?? beyond));
  const [{ id }] = nodes;
  // Put the new nodes right after their predecessor, so that lists of steps read in the order of the flow.
  const place = flow.nodes.findLastIndex((node) => spot.some(({ from }) => from === node.id)) + 1;
  const inserted = {
    ...flow,
    nodes: flow.nodes.toSpliced(place, 0, ...nodes),
    edges: [...flow.edges.map((edge) => (spot.includes(edge) ? { ...edge, to: id } : edge)), ...edges],
  };
  return { flow: edges.length === 0 ? tidied(inserted, flow) : inserted, id };
}

/** Whether an end node may be inserted: only if the steps after it can still be reached some other way. */
export function mayEndAt(flow: Flow, spot: Spot): boolean {
  const others = reached({ ...flow, edges: flow.edges.filter((edge) => !spot.includes(edge)) });
  return spot.every(({ to }) => others.has(to));
}

/** The edges that lead from a node's block to what follows it. */
export function spotAfter(flow: Flow, id: string): Spot {
  const { ids, next } = blocksOf(flow)(id);
  return flow.edges.filter(({ from, to }) => to === next && ids.has(from));
}

/** Adds an empty branch to a decision, or one with an approval to a fork. It ends where the others meet. */
export function addBranch(flow: Flow, id: string): Flow {
  const { ids, next } = blocksOf(flow)(id);
  const last = flow.nodes.find((node) => node.id === [...ids].at(-1));
  const isJoined = last?.type === "join" && edgesFrom(flow, last.id).some(({ to }) => to === next);
  const isFork = flow.nodes.some((node) => node.id === id && node.type === "fork");
  const to = isFork && isJoined ? last.id : (next ?? flow.nodes.findLast(({ type }) => type === "end")?.id);
  if (to === undefined) return flow;
  const edge = { from: id, to };
  return isFork ? insert(withEdge(flow, edge), [edge], newPiece("approval")).flow : withEdge(flow, edge);
}

/** Draws an edge. A step has only one way out, so a second gets a decision to choose between them. */
export function connect(flow: Flow, from: string, to: string): Insertion {
  const out = edgesFrom(flow, from);
  const splitsAlready = flow.nodes.some(({ id, type }) => id === from && splits(type));
  if (splitsAlready || out.length === 0) return { flow: withEdge(flow, { from, to }), id: from };
  const { nodes, edges } = newPiece("decision");
  const decided = insert(flow, out.slice(0, 1), { nodes, edges: edges.slice(1) });
  return connect(decided.flow, decided.id, to);
}

/** Adds an edge. On a decision it goes before the default branch, which stays last. */
function withEdge(flow: Flow, edge: Edge): Flow {
  const isDecision = flow.nodes.some(({ id, type }) => id === edge.from && type === "decision");
  const place = flow.edges.findLastIndex(({ from, when }) => isDecision && from === edge.from && !when);
  return { ...flow, edges: flow.edges.toSpliced(place < 0 ? flow.edges.length : place, 0, edge) };
}

/** A decision tries its branches in order, so this changes which one wins. */
export function swapEdges(flow: Flow, first: Edge, second: Edge): Flow {
  return { ...flow, edges: flow.edges.map((edge) => (edge === first ? second : edge === second ? first : edge)) };
}
