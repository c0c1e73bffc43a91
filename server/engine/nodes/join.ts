import type { Graph, GraphNode } from "../../definition/graph";
import { dominates, dominatorOf, reaches } from "../../definition/topology";
import { endSubprocess } from "../rejection";
import { discard, leave } from "../tokens";
import type { Behaviour } from "./behaviour";

/**
 * Fires once no branch of its fork can still arrive. Counting arrivals would not do: a branch may be
 * skipped by its condition, end early, or have joined already before a return into its sibling.
 */
export const join: Behaviour<"join"> = {
  enter(_run, token) {
    token.waits = "branches";
  },

  proceed(run, token, node) {
    const { graph, state } = run;
    const upstream = upstreamOf(graph, node);
    if (state.tokens.some((other) => upstream.has(other.resumeAt ?? other.node))) return;

    const arrivals = state.tokens.filter((other) => other.node === node.id);
    token.after = [...new Set(arrivals.flatMap((arrival) => arrival.after))];
    for (const arrival of arrivals) discard(state, arrival);
    endSubprocess(run, node, true);
    leave(run, token, node);
  },
};

const upstreams = new WeakMap<GraphNode, Set<string>>();

/** The nodes under the join's own fork from which a token could come to it without first going past it. */
function upstreamOf(graph: Graph, join: GraphNode): Set<string> {
  const known = upstreams.get(join);
  if (known) return known;

  const sources = new Map<string, string[]>();
  for (const { id, out } of graph.nodes.values()) {
    if (reaches(graph, join.id, id, { forwardOnly: true })) continue;
    for (const { to } of out) sources.set(to, [...(sources.get(to) ?? []), id]);
  }
  const feeding = new Set(sources.get(join.id));
  for (const id of feeding) for (const source of sources.get(id) ?? []) feeding.add(source);

  const fork = dominatorOf(graph, join.id) ?? graph.start.id;
  // Another join counts only if it lies ahead of this one, or the two could wait for each other round a loop.
  const counts = (id: string): boolean =>
    dominates(graph, fork, id) &&
    (graph.nodes.get(id)?.type !== "join" || reaches(graph, id, join.id, { forwardOnly: true }));
  const upstream = new Set([...feeding].filter(counts));
  upstreams.set(join, upstream);
  return upstream;
}
