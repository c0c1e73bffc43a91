import type { NodeType } from "./node";
import { reversed } from "./walk";

/** Nodes and edges that have not been checked: ids may repeat, and edges may name missing nodes. */
export interface Drawing {
  nodes: readonly { id: string; type: NodeType }[];
  edges: readonly { from: string; to: string }[];
}

/** A graph as adjacency lists. Edges that lack a node at either end are left out. */
export interface Shape {
  /** The start of the flow itself, not that of a sub-process. */
  start?: string;
  types: ReadonlyMap<string, NodeType>;
  next(id: string): string[];
  previous(id: string): string[];
}

export function shapeOf({ nodes, edges }: Drawing): Shape {
  const types = new Map(nodes.map((node) => [node.id, node.type]));
  const targets = new Map(nodes.map((node): [string, string[]] => [node.id, []]));
  for (const { from, to } of edges) if (types.has(to)) targets.get(from)?.push(to);
  const next = (id: string): string[] => targets.get(id) ?? [];
  const start = nodes.find(({ id, type }) => type === "start" && !id.includes("/"))?.id;
  return { start, types, next, previous: reversed(types.keys(), next) };
}
