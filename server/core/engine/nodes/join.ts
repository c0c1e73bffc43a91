import type { Graph, GraphNode } from "../../definition/graph";
import { memoised } from "../../definition/memo";
import { dominates, dominatorOf, reaches } from "../../definition/topology";
import { reachable, reversed } from "../../definition/walk";
import { endSubprocess } from "../rejection";
import { nodeOf } from "../run";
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
    const upstream = upstreamIn(graph)(node);
    if (state.tokens.some((other) => upstream.has(other.resumeAt ?? other.node))) return;

    const arrivals = state.tokens.filter((other) => other.node === node.id);
    token.after = [...new Set(arrivals.flatMap((arrival) => arrival.after))];
    for (const arrival of arrivals) discard(state, arrival);
    endSubprocess(run, node, true);
    leave(run, token, node);
  },
};

/** For each join, the nodes under its own fork from which a token could come to it without first going past it. */
const upstreamIn = memoised((graph: Graph) =>
  memoised((join: GraphNode): Set<string> => {
    const leadsTo = (from: string, to: string): boolean => reaches(graph, from, to, { forwardOnly: true });
    const sourcesOf = reversed(
      [...graph.nodes.keys()].filter((id) => !leadsTo(join.id, id)),
      (id) => nodeOf(graph, id).out.map((edge) => edge.to),
    );
    const fork = dominatorOf(graph, join.id) ?? graph.start.id;
    // Another join counts only if it comes before this one, or the two could wait for each other round a loop.
    const counts = (id: string): boolean =>
      dominates(graph, fork, id) && (nodeOf(graph, id).type !== "join" || leadsTo(id, join.id));
    return new Set([...reachable(sourcesOf(join.id), sourcesOf)].filter(counts));
  }),
);
