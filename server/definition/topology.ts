import type { Graph } from "./graph";
import { memoised } from "./memo";
import { postOrder, reachable, reversed } from "./walk";

/** Questions about the shape of a graph. Answers are kept for as long as the graph is. */

interface Topology {
  next(id: string): string[];
  /** Leaves out the edges that close a loop. */
  forward(id: string): string[];
  dominators: ReadonlyMap<string, string>;
  reached: Map<string, Set<string>>;
  reachedForward: Map<string, Set<string>>;
}

const topologyOf = memoised((graph: Graph): Topology => {
  const targets = new Map([...graph.nodes].map(([id, node]) => [id, node.out.map((edge) => edge.to)]));
  const next = (id: string): string[] => targets.get(id) ?? [];
  const order = postOrder([graph.start.id], next).reverse();
  const ranks = new Map(order.map((id, rank) => [id, rank]));
  // In reverse post-order, exactly the back edges fail to lead to a later node.
  const forward = (id: string): string[] => next(id).filter((to) => (ranks.get(to) ?? 0) > (ranks.get(id) ?? 0));
  return { next, forward, dominators: dominatorsOf(order, ranks, next), reached: new Map(), reachedForward: new Map() };
});

/** Cooper, Harvey and Kennedy's iteration, on ranks in reverse post-order. */
function dominatorsOf(
  order: string[],
  ranks: ReadonlyMap<string, number>,
  next: (id: string) => string[],
): Map<string, string> {
  const previous = reversed(order, next);
  const parents = new Map([[0, 0]]);

  function commonAncestor(left: number, right: number): number {
    while (left !== right) {
      if (left > right) left = parents.get(left) ?? 0;
      else right = parents.get(right) ?? 0;
    }
    return left;
  }

  for (let changed = true; changed; ) {
    changed = false;
    for (const [rank, id] of order.entries()) {
      if (rank === 0) continue;
      const sources = previous(id).map((source) => ranks.get(source) ?? 0);
      const parent = sources.filter((source) => parents.has(source)).reduce(commonAncestor);
      changed ||= parent !== parents.get(rank);
      parents.set(rank, parent);
    }
  }
  parents.delete(0);
  return new Map([...parents].map(([rank, parent]) => [order[rank] as string, order[parent] as string]));
}

export interface ReachOptions {
  /** A node that the path may begin or end at, but not pass through. */
  avoiding?: string;
  /** Ignores the edges that close a loop, as a depth-first walk from the start finds them. */
  forwardOnly?: boolean;
}

/** Whether some path leads from one node to another. A node reaches itself. */
export function reaches(graph: Graph, from: string, to: string, options: ReachOptions = {}): boolean {
  if (from === to) return true;
  const topology = topologyOf(graph);
  const { avoiding, forwardOnly } = options;
  const next = forwardOnly ? topology.forward : topology.next;
  if (avoiding !== undefined) return reachable(next(from), (id) => (id === avoiding ? [] : next(id))).has(to);

  const known = forwardOnly ? topology.reachedForward : topology.reached;
  let found = known.get(from);
  if (!found) {
    found = reachable([from], next);
    known.set(from, found);
  }
  return found.has(to);
}

/** The nearest other node that every path from the start to this one passes. The start has none. */
export function dominatorOf(graph: Graph, id: string): string | undefined {
  return topologyOf(graph).dominators.get(id);
}

/** Whether every path from the start to `later` passes `earlier`. A node dominates itself. */
export function dominates(graph: Graph, earlier: string, later: string): boolean {
  let id: string | undefined = later;
  while (id !== undefined && id !== earlier) id = dominatorOf(graph, id);
  return id === earlier;
}

/** Whether every path that leaves `from` passes `through` before the request ends. */
export function mustPass(graph: Graph, from: string, through: string): boolean {
  const { next } = topologyOf(graph);
  const onward = (id: string): string[] => next(id).filter((to) => to !== through);
  return ![...reachable([from], onward)].some((id) => {
    const node = graph.nodes.get(id);
    return node?.type === "end" && !node.within;
  });
}
