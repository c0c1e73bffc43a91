import { mustPass } from "../definition/topology";
import { isBeforePivot, pastPivot } from "./calls";
import { behaviourOf } from "./nodes";
import { replayFrom } from "./rewind";
import { nodeOf, type Run, titleOf } from "./run";
import type { Visit } from "./state";
import { ancestorsOf } from "./trail";

/**
 * Sends the request back to each visit that an edit or a return has outdated: an approval of other values, a branch
 * that would now go elsewhere, or a call that was undone or has other input. While a token is sent back for a fix
 * (`resumeAt`), this is put off, and the result tells whether any visit is outdated.
 */
export function reconsider(run: Run): boolean {
  const { graph, state } = run;
  // Only an edit or a return can outdate anything.
  if (state.revision === 0 && state.returnedAt === undefined) return false;

  const entered = state.tokens.filter(({ waits }) => waits !== "entry" && waits !== "repair");
  const outdated = [...state.trail, ...entered].filter((visit) => isOutdated(run, visit));
  const beforePivot = outdated.find((visit) => isBeforePivot(state, visit));
  if (beforePivot)
    throw pastPivot(run, `this change, which would reopen "${titleOf(nodeOf(graph, beforePivot.node))}", is refused`);
  if (state.tokens.some((token) => token.resumeAt !== undefined)) return outdated.length > 0;

  const outdatedCalls = new Set(outdated.filter((visit) => visit.call).map((visit) => visit.node));
  for (const visit of outdated) {
    if (![...state.trail, ...state.tokens].includes(visit)) continue;
    const { type } = nodeOf(graph, visit.node);
    if (type === "decision" || type === "fork") run.events.push({ type: "RouteChanged", node: visit.node });
    replayFrom(run, visit, outdatedCalls);
  }
  return false;
}

function isOutdated(run: Run, visit: Visit): boolean {
  const node = nodeOf(run.graph, visit.node);
  return (behaviourOf(node).isOutdated?.(run, visit, node) ?? false) && !loopsBackTo(run, visit);
}

/** Whether a loop is bringing the request back to this visit's node anyway. */
function loopsBackTo({ graph, state }: Run, visit: Visit): boolean {
  return state.tokens.some(
    (token) =>
      token.resumeAt === undefined &&
      ancestorsOf(state, token).includes(visit) &&
      (token.node === visit.node || mustPass(graph, token.node, visit.node)),
  );
}
