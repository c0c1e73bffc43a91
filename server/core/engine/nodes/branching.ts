import { dequal } from "dequal";
import type { GraphEdge, GraphNode } from "../../definition/graph";
import type { Run, View } from "../run";
import { differsOrFails, prefixOf, scopeOf } from "../scope";
import type { Token, Visit } from "../state";
import { leave, stall } from "../tokens";
import { changedSince } from "../trail";
import type { Behaviour } from "./behaviour";

type Branching = GraphNode<"decision" | "fork">;

/** Takes the first edge whose condition is true, else the one without a condition. A handler may choose instead. */
export const decision: Behaviour<"decision"> = {
  enter(run, token, node) {
    if (node.handler) token.waits = "answer";
    else branch(run, token, node);
  },

  isOutdated(view, visit, node) {
    // Nobody knows what a handler reads, so any edit asks it again.
    return node.handler ? (visit.revision ?? 0) < view.state.revision : wouldGoElsewhere(view, visit, node);
  },

  question(token, node) {
    const options = node.out.map((edge) => edge.to.slice(prefixOf(node).length));
    return { kind: "decision", token: token.id, node: node.id, name: node.handler ?? "", options };
  },

  answer(run, token, node, value) {
    const edge = node.out.find(({ to }) => to === prefixOf(node) + value);
    if (!edge) {
      stall(token, { reason: "NO_MATCHING_BRANCH" });
      return;
    }
    const reads = Object.keys(run.state.form);
    run.events.push({ type: "BranchTaken", node: node.id, to: edge.to, handler: node.handler, reads });
    leave(run, token, node, [edge.to]);
  },
};

/** Takes every edge whose condition is true or absent, and an `otherwise` edge if no condition is true. */
export const fork: Behaviour<"fork"> = { enter: branch, isOutdated: wouldGoElsewhere };

function branch(run: Run, token: Token, node: Branching): void {
  const edges = choose(run, node);
  if (edges.length === 0) {
    stall(token, { reason: "NO_MATCHING_BRANCH" });
    return;
  }
  if (node.out.some((edge) => edge.when)) {
    const reads = readsOf(node);
    for (const { to, when } of edges) {
      run.events.push({ type: "BranchTaken", node: node.id, to, condition: when?.source, reads });
    }
  }
  leave(run, token, node, targetsOf(edges));
}

function choose(view: View, node: Branching): GraphEdge[] {
  const scope = scopeOf(view, node);
  if (node.type === "decision") {
    const edge = node.out.find(({ when }) => when?.test(scope)) ?? node.out.find(({ when }) => !when);
    return edge ? [edge] : [];
  }
  const matching = node.out.filter(({ when }) => when?.test(scope));
  return node.out.filter((edge) => (edge.when ? matching.includes(edge) : !edge.otherwise || matching.length === 0));
}

function wouldGoElsewhere(view: View, visit: Visit, node: Branching): boolean {
  if (changedSince(view.state, visit.revision, readsOf(node)).length === 0) return false;
  return differsOrFails(() => !dequal(targetsOf(choose(view, node)), visit.took));
}

function targetsOf(edges: GraphEdge[]): string[] {
  return edges.map((edge) => edge.to);
}

function readsOf(node: GraphNode): string[] {
  return [...new Set(node.out.flatMap((edge) => edge.when?.reads.fields ?? []))];
}
