import type { Edge, Flow } from "@/server/core/definition/flow";
import { idleJoins } from "@/server/core/definition/parallel";
import { blocksOf, edgesFrom, ending, idsOf, reached, splits } from "./blocks";

/** A flow keeps its start and one end, and a join goes only with its fork. */
export function mayRemove(flow: Flow, id: string): boolean {
  const type = flow.nodes.find((node) => node.id === id)?.type;
  if (type === "start" || type === "end") return idsOf(flow, type).length > 1;
  return type === "join" ? idleJoins(flow).includes(id) : type !== undefined;
}

/** Removes a node with its block. Whatever led to it leads on to what followed. */
export function removeNode(flow: Flow, id: string): Flow {
  return mayRemove(flow, id) ? tidied(bypassed(flow, id, successorOf(flow, id)), flow) : flow;
}

/** An edge cannot be removed while it is a node's only way to an end. */
export function mayRemoveEdge(flow: Flow, edge: Edge): boolean {
  return !ending(flow).has(edge.from) || ending(without(flow, edge)).has(edge.from);
}

/** Removes an edge with the steps that only it led to, and a decision or fork that has no choice left. */
export function removeEdge(flow: Flow, edge: Edge): Flow {
  if (!mayRemoveEdge(flow, edge)) return flow;
  const cut = without(flow, edge);
  const [last, ...others] = edgesFrom(cut, edge.from);
  const isPointless = flow.nodes.some(({ id, type }) => id === edge.from && splits(type)) && others.length === 0;
  return tidied(last && !last.when && isPointless ? bypassed(cut, edge.from, last.to) : cut, flow);
}

/**
 * Removes the nodes that an edit made unreachable and the joins that it made idle. Those that were so before the edit
 * stay, for the problem list to report.
 */
export function tidied(flow: Flow, before: Flow): Flow {
  const [was, is] = [reached(before), reached(flow)];
  const stays = (id: string): boolean => is.has(id) || !was.has(id);
  const pruned = {
    ...flow,
    nodes: flow.nodes.filter(({ id }) => stays(id)),
    edges: flow.edges.filter(({ from, to }) => stays(from) && stays(to)),
  };
  const idleBefore = idleJoins(before);
  return idleJoins(pruned)
    .filter((id) => !idleBefore.includes(id))
    .reduce((rest: Flow, id) => bypassed(rest, id, edgesFrom(rest, id)[0]?.to), pruned);
}

function successorOf(flow: Flow, id: string): string | undefined {
  const ends = idsOf(flow, "end");
  if (ends.includes(id)) return ends.find((end) => end !== id);
  // If the branches never meet, keep the last one that reaches an end without coming back to this node.
  const onward = ending(bypassed(flow, id, undefined));
  const { next } = blocksOf(flow)(id);
  if (next !== undefined && onward.has(next)) return next;
  return edgesFrom(flow, id).findLast(({ to }) => onward.has(to))?.to ?? next;
}

function bypassed(flow: Flow, id: string, next: string | undefined): Flow {
  return {
    ...flow,
    nodes: flow.nodes.filter((node) => node.id !== id),
    edges: flow.edges.flatMap((edge) => {
      if (edge.from === id) return [];
      if (edge.to !== id) return [edge];
      return next === undefined || next === id || next === edge.from ? [] : [{ ...edge, to: next }];
    }),
  };
}

function without(flow: Flow, edge: Edge): Flow {
  return { ...flow, edges: flow.edges.filter((other) => other !== edge) };
}
