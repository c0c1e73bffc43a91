import { dominatorsOf } from "@/server/core/definition/dominators";
import type { Edge, Flow } from "@/server/core/definition/flow";
import type { NodeType } from "@/server/core/definition/node";
import { type Drawing, shapeOf } from "@/server/core/definition/shape";
import { reachable } from "@/server/core/definition/walk";

/** A node with all that belongs to it: a decision with its branches, or a fork with its branches and join. */
export interface Block {
  /** The node itself comes first. */
  ids: Set<string>;
  /** The node after the block, where all its paths arrive. Absent when they lead to different ends. */
  next?: string;
}

/** A placeholder id for whatever follows a piece of a flow. No real node has it. */
export const beyond = "";

export function splits(type: NodeType | undefined): boolean {
  return type === "decision" || type === "fork";
}

export function edgesFrom({ edges }: Flow, id: string): Edge[] {
  return edges.filter(({ from }) => from === id);
}

export function idsOf({ nodes }: Drawing, type: NodeType): string[] {
  return nodes.filter((node) => node.type === type).map(({ id }) => id);
}

/** Finds blocks in a graph of any shape. */
export function blocksOf(graph: Drawing): (id: string) => Block {
  const { start = beyond, types, next, previous } = shapeOf(graph);
  const ends = idsOf(graph, "end");
  const before = dominatorsOf(start, next);
  const after = dominatorsOf(beyond, (id) => (id === beyond ? ends : previous(id)));

  return (id) => {
    if (!splits(types.get(id))) return { ids: new Set([id]), next: next(id)[0] };
    const meeting = after.get(id) || undefined;
    const ids = new Set([id]);
    // A node's dominator is always found before it, so one pass tells which nodes only this block leads to.
    const owns = (node: string): boolean => ids.has(before.get(node) ?? beyond);
    for (const member of ids) for (const to of next(member)) if (to !== meeting && owns(to)) ids.add(to);

    const hasJoin = meeting !== undefined && types.get(meeting) === "join" && owns(meeting);
    return hasJoin ? { ids: ids.add(meeting), next: next(meeting)[0] } : { ids, next: meeting };
  };
}

/** The nodes that a request can get to. */
export function reached(graph: Drawing): Set<string> {
  return reachable(idsOf(graph, "start"), shapeOf(graph).next);
}

/** The nodes from which a request can get to an end. */
export function ending(graph: Drawing): Set<string> {
  return reachable(idsOf(graph, "end"), shapeOf(graph).previous);
}
