import { dominatorsOf } from "./dominators";
import { limits } from "./limits";
import { waits } from "./node-settings";
import { type Drawing, type Shape, shapeOf } from "./shape";
import { cycles, reachable } from "./walk";

/** What becomes of one fork's branches. */
export interface Branching {
  fork: string;
  /** The joins at which two or more of them meet. */
  joins: string[];
  /** Where they meet with no join, so that the node would run twice. */
  merges: string[];
  /** Groups of joins, each of which would wait for a token held at another. */
  deadlocks: string[][];
  /** Edges that go from after a join back into one of the branches that it gathered. */
  reentries: { from: string; to: string }[];
  /** The nodes that can run while another branch is still under way. */
  inside: string[];
}

/**
 * A stretch of the graph that one token of the fork travels alone. It begins at one of the fork's
 * edges, known by its number, or at a node where two strands meet, known by its id.
 */
type Strand = number | string;

/** Ask before any function below, whose cost is that of the whole graph for each fork. */
export function hasTooManyForks({ nodes }: Drawing): boolean {
  return nodes.filter(({ type }) => type === "fork").length > limits.forks;
}

export function branchings(shape: Shape): Branching[] {
  const dominators = shape.start === undefined ? new Map<string, string>() : dominatorsOf(shape.start, shape.next);
  return [...shape.types]
    .filter(([id, type]) => type === "fork" && shape.next(id).length > 1)
    .map(([fork]) =>
      follow(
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
 * `passed` is the fork and every node that a request must have passed to get there. An edge back
 * to one of them cancels all the branches, so it is not followed.
 */
function follow({ types, next, previous }: Shape, fork: string, passed: ReadonlySet<string>): Branching {
  const onward = (id: string): string[] => next(id).filter((to) => !passed.has(to));
  const isJoin = (strand: Strand): boolean => typeof strand === "string" && types.get(strand) === "join";
  const strands = strandsOf(fork, onward);
  const region = [...strands.keys()];
  const meetings = region.filter((id) => strands.get(id) === id);
  const joins = meetings.filter(isJoin);
  const loops = cycles(joins, onward);
  const loopOf = new Map<Strand, string[]>(loops.flatMap((loop) => loop.map((id) => [id, loop])));

  const merges: Branching["merges"] = [];
  const reentries: Branching["reentries"] = [];
  const awaited = new Set<Strand>();
  for (const id of meetings) {
    const arriving = new Set<Strand>();
    for (const [index, from] of previous(id).entries()) {
      // Each edge from the fork itself is a branch of its own.
      const strand = from === fork ? -1 - index : strands.get(from);
      if (strand === undefined || strand === id) continue;
      // A join waits for every token that can reach it, so what it sends back into a branch meets nobody.
      const isReentry = isJoin(strand) && loopOf.has(id) && loopOf.get(id) === loopOf.get(strand);
      if (isJoin(id)) awaited.add(strand);
      else if (isReentry) reentries.push({ from, to: id });
      else arriving.add(strand);
    }
    if (arriving.size > 1 && types.get(id) !== "end") merges.push(id);
  }

  // The fork is over at its last join, provided that no token can linger where that join does not wait for it.
  const last = joins.find((id) => !awaited.has(id));
  const before = region.filter((id) => strands.get(id) !== last);
  const returning = before.filter((id) => next(id).some((to) => passed.has(to)));
  const gathered = reachable(last === undefined ? [] : [last, ...returning], (id) => (id === fork ? [] : previous(id)));
  const inside = before.every((id) => gathered.has(id) || !waits(types.get(id))) ? before : region;

  const deadlocks = loops
    .map((loop) => loop.filter((id) => isJoin(id) && strands.get(id) === id))
    .filter((group) => group.length > 1);
  return { fork, joins, merges, deadlocks, reentries, inside };
}

/** Two branches can meet exactly where a node has no dominator nearer than the fork. */
function strandsOf(fork: string, next: Shape["next"]): Map<string, Strand> {
  const branches = next(fork);
  const dominators = dominatorsOf<Strand>(fork, (item) => {
    if (item === fork) return branches.keys();
    return typeof item === "number" ? branches.slice(item, item + 1) : next(item);
  });
  const strands = new Map<string, Strand>();
  for (const [item, dominator] of dominators) {
    if (typeof item === "number") continue;
    const inherited = typeof dominator === "number" ? dominator : strands.get(dominator);
    strands.set(item, inherited ?? item);
  }
  return strands;
}
