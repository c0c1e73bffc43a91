import { dominatorsOf } from "./dominators";
import { limits } from "./limits";
import { waits } from "./node-settings";
import { type Drawing, type Shape, shapeOf } from "./shape";
import { cycles, reachable } from "./walk";

/** The analysis of one fork: where its branches meet, and what is wrong with them. */
export interface Branching {
  fork: string;
  /** The joins at which two or more branches meet. */
  joins: string[];
  /** The nodes where branches meet without a join, and which would therefore run twice. */
  merges: string[];
  /** Groups of joins, each of which would wait for a token held at another. */
  deadlocks: string[][];
  /** Edges that go from after a join back into one of the branches that it gathered. */
  reentries: { from: string; to: string }[];
  /** The nodes that can run while another branch is still under way. */
  inside: string[];
}

/**
 * A part of the graph that one token of the fork travels alone. It begins at one of the fork's edges, and is then that
 * edge's index, or at a node where two segments meet, and is then that node's id.
 */
type Segment = number | string;

/** Check this before calling the other functions of this file, which walk the whole graph once for each fork. */
export function hasTooManyForks({ nodes }: Drawing): boolean {
  return nodes.filter(({ type }) => type === "fork").length > limits.forks;
}

export function branchings(shape: Shape): Branching[] {
  const dominators = shape.start === undefined ? new Map<string, string>() : dominatorsOf(shape.start, shape.next);
  return [...shape.types]
    .filter(([id, type]) => type === "fork" && shape.next(id).length > 1)
    .map(([fork]) =>
      analyseFork(
        shape,
        fork,
        reachable([fork], (id) => [dominators.get(id) ?? id]),
      ),
    );
}

/** The joins that no two parallel branches lead to. */
export function idleJoins(drawing: Drawing, known = branchings(shapeOf(drawing))): string[] {
  const busy = new Set(known.flatMap(({ joins }) => joins));
  return drawing.nodes.filter(({ id, type }) => type === "join" && !busy.has(id)).map(({ id }) => id);
}

/** Where parallel branches run into the same node, other than a join or an end. */
export function unjoinedMerges(drawing: Drawing): { fork: string; node: string }[] {
  return branchings(shapeOf(drawing)).flatMap(({ fork, merges }) => merges.map((node) => ({ fork, node })));
}

/**
 * Analyses one fork. `passed` is the fork and its dominators, the nodes that every request passes on the way to it. An
 * edge back to one of them cancels all the branches, so it is not followed.
 */
function analyseFork({ types, next, previous }: Shape, fork: string, passed: ReadonlySet<string>): Branching {
  const onward = (id: string): string[] => next(id).filter((to) => !passed.has(to));
  const isJoin = (segment: Segment): boolean => typeof segment === "string" && types.get(segment) === "join";
  const segments = segmentsOf(fork, onward);
  const region = [...segments.keys()];
  const meetings = region.filter((id) => segments.get(id) === id);
  const joins = meetings.filter(isJoin);
  const loops = cycles(joins, onward);
  const loopOf = new Map<Segment, string[]>(loops.flatMap((loop) => loop.map((id) => [id, loop])));

  const merges: Branching["merges"] = [];
  const reentries: Branching["reentries"] = [];
  const awaited = new Set<Segment>();
  for (const id of meetings) {
    const arriving = new Set<Segment>();
    for (const [index, from] of previous(id).entries()) {
      // Each edge from the fork itself is a branch of its own.
      const segment = from === fork ? -1 - index : segments.get(from);
      if (segment === undefined || segment === id) continue;
      // A join waits for every token that can reach it, so a token that it sends back into a branch travels alone.
      const isReentry = isJoin(segment) && loopOf.has(id) && loopOf.get(id) === loopOf.get(segment);
      if (isJoin(id)) awaited.add(segment);
      else if (isReentry) reentries.push({ from, to: id });
      else arriving.add(segment);
    }
    if (arriving.size > 1 && types.get(id) !== "end") merges.push(id);
  }

  // The parallel part ends at the last join, unless a token can wait on a path that this join does not wait for.
  const last = joins.find((id) => !awaited.has(id));
  const before = region.filter((id) => segments.get(id) !== last);
  const returning = before.filter((id) => next(id).some((to) => passed.has(to)));
  const gathered = reachable(last === undefined ? [] : [last, ...returning], (id) => (id === fork ? [] : previous(id)));
  const inside = before.every((id) => gathered.has(id) || !waits(types.get(id))) ? before : region;

  const deadlocks = loops
    .map((loop) => loop.filter((id) => isJoin(id) && segments.get(id) === id))
    .filter((group) => group.length > 1);
  return { fork, joins, merges, deadlocks, reentries, inside };
}

/**
 * Assigns each node after the fork to its segment. A node whose immediate dominator is the fork itself can be reached
 * from two branches, and so begins a new segment.
 */
function segmentsOf(fork: string, next: Shape["next"]): Map<string, Segment> {
  const branches = next(fork);
  const dominators = dominatorsOf<Segment>(fork, (item) => {
    if (item === fork) return branches.keys();
    return typeof item === "number" ? branches.slice(item, item + 1) : next(item);
  });
  const segments = new Map<string, Segment>();
  for (const [item, dominator] of dominators) {
    if (typeof item === "number") continue;
    const inherited = typeof dominator === "number" ? dominator : segments.get(dominator);
    segments.set(item, inherited ?? item);
  }
  return segments;
}
