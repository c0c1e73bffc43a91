import type { GraphNode } from "../definition/graph";
import { pivotOf } from "./calls";
import { abandon } from "./ending";
import { erase } from "./rewind";
import { nodeOf, type Run } from "./run";
import type { State } from "./state";
import { leave, send, subprocessClosedBy } from "./tokens";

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

/** The child's visits leave the trail, so that nothing can return into it half way. */
function abandonSubprocess(run: Run, subprocess: GraphNode<"subprocess">, step: GraphNode<"approval">): void {
  const { state } = run;
  const exit = nodeOf(run.graph, `${subprocess.id}/`);
  const first = [...state.trail, ...state.tokens].find((visit) => visit.node.startsWith(exit.id));
  if (first) erase(run, first, { reason: "rejected", node: step.id });
  endSubprocess(run, exit, false);
  leave(run, send(run, exit.id, first?.after ?? []), exit);
}

export function endSubprocess({ state, events }: Run, exit: GraphNode, approved: boolean): void {
  const node = subprocessClosedBy(exit);
  if (node === undefined) return;
  state.steps[node] = { approved };
  events.push({ type: "SubprocessEnded", node, approved });
}
