import { undoTargets } from "../../definition/service";
import { callOf, dispatch, markForUndo, type ServiceNode } from "../calls";
import type { Run } from "../run";
import { hasOtherInput, isSameRequest, lookUpOf, sentBy, snapshotOf } from "../sending";
import type { Call, Token } from "../state";
import { leave } from "../tokens";
import { isUndoing } from "../undo";
import type { Behaviour } from "./behaviour";

/** A query or a command. The runtime makes and retries the call; the token waits until it has applied. */
export const service: Behaviour<"query" | "command"> = {
  enter(run, token, node, kept) {
    token.waits = "call";
    const call = callOf(run.state, kept?.call);
    if (!kept || !call || call.owed) return;
    // Mark the earlier call for undoing first, so that it is undone even if `sentBy` throws. Equal input unmarks it.
    markForUndo(run.state, [kept], { reason: "edited", node: node.id });
    if (!isSameRequest(call, sentBy(run, node, call.ordinal))) return;
    delete call.owed;
    token.call = call.id;
  },

  proceed(run, token, node) {
    const call = callOf(run.state, token.call);
    if (!call) {
      if (!isUndoing(run.state) && !run.state.restored) makeCall(run, token, node);
    } else if (hasResult(call) && !call.incident) {
      run.state.steps[node.id] = call.output ?? null;
      leave(run, token, node);
    }
  },

  isOutdated(view, visit, node) {
    if (visit.call === undefined) return false;
    const call = callOf(view.state, visit.call);
    return !call || call.owed !== undefined || hasOtherInput(view, visit, node, call);
  },
};

/** A refused call has an output only if its step continues on a refusal. */
function hasResult({ phase, output }: Call): boolean {
  return phase === "applied" || (phase === "refused" && output !== undefined);
}

function makeCall(run: Run, token: Token, node: ServiceNode): void {
  const { state } = run;
  const { callCounts = {} } = state;
  const ordinal = (Object.hasOwn(callCounts, node.id) ? (callCounts[node.id] as number) : 0) + 1;
  const call: Call = { id: token.id, node: node.id, ordinal, ...sentBy(run, node, ordinal), phase: "calling" };
  const [lookUp, snapshot] = [lookUpOf(run, node, ordinal), snapshotOf(run, node)];
  if (lookUp) call.lookUp = lookUp;
  if (snapshot) call.snapshot = snapshot;
  state.callCounts = { ...callCounts, [node.id]: ordinal };
  if (node.type === "command" && node.pivot) call.pivot = true;
  if (undoTargets(node).length > 0) call.undoable = true;
  token.call = call.id;
  state.calls.push(call);
  const mayBeKnown = state.mayBeKnown?.includes(node.id) || undefined;
  state.mayBeKnown &&= state.mayBeKnown.filter((id) => id !== node.id);
  dispatch(run, call, mayBeKnown);
}
