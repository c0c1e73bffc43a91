import type { GraphNode } from "../definition/graph";
import { owe, pivotOf } from "./calls";
import { abandon } from "./ending";
import { nodeOf, type Run } from "./run";
import type { State } from "./state";
import { discard, leave, retire, send, subprocessClosedBy } from "./tokens";
import { descendantsOf, lastVisitTo } from "./trail";

/** Past a pivot, a "no" is possible only where the flow goes on after it. */
export function mayReject(state: State, node: GraphNode<"approval">): boolean {
  return node.onReject === "continue" || !pivotOf(state);
}

/** A step said no. That ends the request, unless a sub-process around the step takes the "no" as its result. */
export function reject(run: Run, step: GraphNode<"approval">): void {
  run.moves.push({ phase: "after", node: step.id });
  let around = step.within;
  while (around && around.onReject !== "continue") around = around.within;
  if (around) abandonSubprocess(run, around, step);
  else abandon(run, { reason: "rejected", node: step.id });
}

function abandonSubprocess(run: Run, subprocess: GraphNode<"subprocess">, step: GraphNode<"approval">): void {
  const { state } = run;
  const inside = (node: string): boolean => node.startsWith(`${subprocess.id}/`);
  const cancelled = state.tokens.filter((token) => inside(token.resumeAt ?? token.node));
  const entry = lastVisitTo(state, subprocess.id);
  const visits = entry ? descendantsOf(state, entry) : cancelled;
  owe(state, visits, { reason: "rejected", node: step.id });
  // These calls are undone for good: nothing must take them for ones to run again.
  for (const visit of visits) delete visit.call;

  const after = cancelled.flatMap((token) => {
    if (token.node === step.id) return retire(state, token).id;
    discard(state, token);
    return [];
  });
  const exit = nodeOf(run.graph, `${subprocess.id}/`);
  endSubprocess(run, exit, false);
  leave(run, send(run, exit.id, after), exit);
}

export function endSubprocess({ state, events }: Run, exit: GraphNode, approved: boolean): void {
  const node = subprocessClosedBy(exit);
  if (node === undefined) return;
  state.steps[node] = { approved };
  events.push({ type: "SubprocessEnded", node, approved });
}
