import type { Run } from "./run";
import type { Cause, Outcome } from "./state";
import { retire } from "./tokens";
import { isUndoing, undoNext } from "./undo";

/** Ends a request early, as on a rejection or a withdrawal. It is `compensating` until its service calls are undone. */
export function abandon(run: Run, cause: Cause & { reason: Outcome }): void {
  const { state } = run;
  for (const token of state.tokens) retire(state, token);
  state.kept = [];
  state.status = "compensating";
  state.ending = { outcome: cause.reason, cause };
  delete state.suspendedAt;

  const place = run.events.length;
  undoNext(run);
  if (isUndoing(state)) run.events.splice(place, 0, { type: "CompensationStarted", ...state.ending });
}

/** Gives the request its outcome, once no token and no undo is left. */
export function finishIfDone({ state, world, events }: Run): void {
  if (state.tokens.length > 0 || isUndoing(state) || state.restored) return;
  const outcome = state.ending?.outcome ?? "completed";
  state.status = outcome;
  state.endedAt = world.now;
  delete state.ending;
  events.push({ type: "RequestEnded", outcome });
}
