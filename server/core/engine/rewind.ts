import { reaches } from "../definition/topology";
import { callOf, isUnderWay, markForUndo } from "./calls";
import { nodeOf, type Run } from "./run";
import { prefixOf } from "./scope";
import type { Cause, Token, Visit } from "./state";
import { send, visitOf } from "./tokens";
import { descendantsOf } from "./trail";

/** Goes back to a visit and starts over from there: later approvals are void, and later calls undone. */
export function goBack(run: Run, target: Visit): void {
  const cause: Cause = { reason: "returned", node: target.node };
  erase(run, target, cause);
  dropKept(run, cause, (kept) => reaches(run.graph, target.node, kept.node, { forwardOnly: true }));
  send(run, target.node, target.after);
}

/** Takes back everything from a visit on, as if the request had never come there. */
export function erase(run: Run, from: Visit, cause: Cause): void {
  forget(run, cut(run, from), cause);
}

/** Goes back to a visit that an edit has outdated, keeping what followed for when it is reached again. */
export function replayFrom(run: Run, target: Visit, outdatedCalls: Set<string>): void {
  const { state } = run;
  const visits = cut(run, target);
  reattachLoopCalls(run, visits, target);

  // Also undo the calls that used the output of a call that will run again, so that undos still go newest first.
  for (const visit of visits) {
    const node = nodeOf(run.graph, visit.node);
    const sources = node.sends.flatMap(({ reads }) => reads.steps);
    if (sources.some((step) => outdatedCalls.has(prefixOf(node) + step))) outdatedCalls.add(node.id);
    if (outdatedCalls.has(node.id)) markForUndo(state, [visit], { reason: "edited", node: node.id });
  }
  // Keep only the visits that did something. An empty one would replace an earlier kept visit to the same node.
  state.kept.push(...visits.filter((visit) => visit.took ?? visit.ballot ?? visit.call).map(visitOf));
  send(run, target.node, target.after);
}

/** Gives up what was kept for nodes that the request, on its new route, will not reach. */
export function dropUnreachable(run: Run): void {
  const { graph, state } = run;
  dropKept(run, { reason: "edited" }, (kept) =>
    state.tokens.every((token) => !reaches(graph, token.resumeAt ?? token.node, kept.node, { forwardOnly: true })),
  );
}

/**
 * Called when a loop brings a token back to a node that it passed before. The finished iteration is removed from the
 * trail, which keeps the state small and cancels any branch still running from it. Its applied calls are not undone.
 */
export function closeIteration(run: Run, token: Token, earlier: Visit): void {
  token.after = earlier.after;
  token.again = true;
  const iteration = cut(run, earlier);
  reattachLoopCalls(run, iteration, earlier);
  for (const passed of iteration) {
    const call = callOf(run.state, passed.call);
    if (call && isUnderWay(call)) call.owed ??= { reason: "returned", node: earlier.node };
    else if (call) call.after = earlier.after;
  }
  run.state.calls = run.state.calls.filter(
    (call) => !call.after || ((call.undoable || call.pivot) && call.phase !== "refused"),
  );
}

/** Takes a visit, and all that it led to, out of the request. */
function cut(run: Run, root: Visit): Visit[] {
  const { state } = run;
  const later = descendantsOf(state, root);
  const gone = new Set([root, ...later].map((visit) => visit.id));
  state.trail = state.trail.filter((visit) => !gone.has(visit.id));
  state.tokens = state.tokens.filter((token) => !gone.has(token.id));
  // A removed join may have merged branches that are not removed. Each of those gets a token at the join again.
  for (const join of later.filter((visit) => nodeOf(run.graph, visit.node).type === "join")) {
    for (const id of join.after) if (!gone.has(id)) send(run, join.node, [id]).waits = "branches";
  }
  return [root, ...later];
}

function forget({ state }: Run, visits: Visit[], cause: Cause): void {
  markForUndo(state, visits, cause);
  for (const visit of visits) delete state.steps[visit.node];
}

function dropKept(run: Run, cause: Cause, unwanted: (kept: Visit) => boolean): void {
  const dropped = run.state.kept.filter(unwanted);
  if (dropped.length === 0) return;
  run.state.kept = run.state.kept.filter((kept) => !dropped.includes(kept));
  forget(run, dropped, cause);
}

/**
 * Points the calls of earlier loop iterations at the visits before `root` when their own are removed from the trail, so
 * that going back further still undoes them.
 */
function reattachLoopCalls({ state }: Run, visits: Visit[], root: Visit): void {
  for (const call of state.calls) {
    if (visits.some((visit) => call.after?.includes(visit.id))) call.after = root.after;
  }
}
