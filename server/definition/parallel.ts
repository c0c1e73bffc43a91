import { type Drawing, type Shape, shapeOf, waits } from "./shape";
import { cycles, postOrder, reachable } from "./walk";

/** What becomes of one fork's branches. */
export interface Branching {
  fork: string;
  /** The joins at which two or more of them meet. */
  joins: string[];
  /** Where they meet with no join, so that the node would run twice. */
  merges: string[];
  /** Groups of joins, each of which would wait for a token held at another. */
  deadlocks: string[][];
  /** Nodes that lead back to the fork from a branch that a join is still waiting for. */
  escapes: string[];
  /** The nodes that can run while another branch is still under way. */
  inside: string[];
}

/**
 * A stretch of the graph that one token of the fork travels alone. It begins at one of the fork's
 * edges, known by its number, or at a node where two strands meet, known by its id.
 */
type Strand = number | string;

export function branchings(shape: Shape): Branching[] {
  return [...shape.types]
    .filter(([id, type]) => type === "fork" && shape.next(id).length > 1)
    .map(([fork]) => follow(shape, fork));
}

/** The joins that no two parallel branches lead to. */
export function idleJoins(drawing: Drawing, known = branchings(shapeOf(drawing))): string[] {
  const busy = new Set(known.flatMap(({ joins, deadlocks }) => [...joins, ...deadlocks.flat()]));
  return drawing.nodes.filter(({ id, type }) => type === "join" && !busy.has(id)).map(({ id }) => id);
}

/** Where parallel branches run into the same node, other than a join or an end. */
export function unjoinedMerges(drawing: Drawing): { fork: string; node: string }[] {
  return branchings(shapeOf(drawing)).flatMap(({ fork, merges }) => merges.map((node) => ({ fork, node })));
}

function follow({ types, next, previous }: Shape, fork: string): Branching {
  const region = postOrder(next(fork), next, new Set([fork])).reverse();
  const { strands, meetings } = traceStrands(region, next(fork), next);
  const isJoin = (id: Strand): boolean => typeof id === "string" && types.get(id) === "join";
  const onward = (id: string): string[] => next(id).filter((to) => to !== fork);

  const loops = cycles([...meetings.keys()].filter(isJoin), onward);
  const loopOf = new Map<Strand, string[]>(loops.flatMap((loop) => loop.map((id) => [id, loop])));

  // A join waits for every token that can reach it, so what it sends back round a loop meets nobody.
  const real = [...meetings]
    .filter(([id, arriving]) => {
      const loop = loopOf.get(id);
      return [...arriving].filter((strand) => !(loop && isJoin(strand) && loopOf.get(strand) === loop)).length > 1;
    })
    .map(([id]) => id);
  const joins = real.filter(isJoin);
  const awaited = new Set(joins.flatMap((id) => [...(meetings.get(id) ?? [])].filter((strand) => strand !== id)));

  // Only the last join can have gathered everything, and it has when nothing can linger out of its reach.
  const last = region.findLast((id) => meetings.has(id) && isJoin(id));
  const gathered = reachable(last === undefined ? [] : [last], (id) => (id === fork ? [] : previous(id)));
  const isAfter = (id: string): boolean => strands.get(id) === last;
  const settles = region.every((id) => isAfter(id) || gathered.has(id) || !waits(types.get(id)));

  return {
    fork,
    joins,
    merges: real.filter((id) => !isJoin(id) && types.get(id) !== "end"),
    deadlocks: loops
      .map((loop) => loop.filter((id) => meetings.has(id) && isJoin(id)))
      .filter(({ length }) => length > 1),
    escapes: previous(fork).filter((id) => awaited.has(strands.get(id) ?? -1)),
    inside: settles ? region.filter((id) => !isAfter(id)) : region,
  };
}

/**
 * Hands each node's strand on to those that follow it. `region` is in reverse post-order, so one
 * pass is enough unless a loop brings a second strand to a node already passed.
 */
function traceStrands(
  region: readonly string[],
  branches: readonly string[],
  next: Shape["next"],
): { strands: Map<string, Strand>; meetings: Map<string, Set<Strand>> } {
  const meetings = new Map<string, Set<Strand>>();
  const members = new Set(region);
  for (;;) {
    const strands = new Map<string, Strand>();
    const passed = new Set<string>();
    let settled = true;

    const arrive = (id: string, strand: Strand): void => {
      if (!members.has(id)) return;
      const earlier = strands.get(id) ?? strand;
      if (earlier !== strand && !meetings.has(id)) {
        meetings.set(id, new Set([earlier]));
        if (passed.has(id)) settled = false;
      }
      strands.set(id, meetings.get(id)?.add(strand) ? id : strand);
    };

    for (const arriving of meetings.values()) arriving.clear();
    for (const [index, id] of branches.entries()) arrive(id, index);
    for (const id of region) {
      passed.add(id);
      const strand = strands.get(id) as Strand;
      for (const to of next(id)) arrive(to, strand);
    }
    if (settled) {
      // A strand that loops back to its own beginning is still one token.
      for (const [id, arriving] of meetings) arriving.delete(id);
      return { strands, meetings };
    }
  }
}
