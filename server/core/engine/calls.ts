import type { GraphNode } from "../definition/graph";
import { durationMs } from "./calendar";
import type { CallResult } from "./command";
import type { Resent } from "./event";
import { refusal } from "./refusals";
import { nextId, nodeOf, type Run, titleOf, type View } from "./run";
import type { Call, Cause, Fault, State, Visit } from "./state";

export type ServiceNode = GraphNode<"query" | "command">;

export function serviceNodeOf({ graph }: View, call: Call): ServiceNode {
  const node = nodeOf(graph, call.node);
  if (node.type === "query" || node.type === "command") return node;
  throw new Error(`Expected node ${node.id} of call ${call.id} to be a service step, found ${node.type}`);
}

export function callOf(state: State, id: number | undefined): Call | undefined {
  return state.calls.find((call) => call.id === id);
}

/** Whether the call's outcome is still open. */
export function isUnderWay({ phase }: Call): boolean {
  return phase === "calling" || phase === "stopping" || phase === "accepted" || phase === "inDoubt";
}

/** Whether the request still has a use for the call's result. */
export function isWanted(state: State, call: Call): boolean {
  return !call.owed && !state.ending;
}

/** Whether the runtime is delivering the call or one of its undos. Otherwise it waits for a report or an owner. */
export function hasJob({ phase, incident, undoAccepted }: Call): boolean {
  if (phase !== "undoing") return phase === "calling" || phase === "stopping";
  return !undoAccepted && !["UNDO_REFUSED", "UNDO_INCOMPLETE", "UNDO_OUTCOME_UNKNOWN"].includes(incident?.reason ?? "");
}

/** The point of no return: the latest pivot that was called and not refused. */
export function pivotOf(state: State): Call | undefined {
  return state.calls.findLast((call) => call.pivot && call.phase !== "refused");
}

/** Whether going back to a visit would cross the pivot. Nothing runs beside a pivot, so an earlier visit has a lower id. */
export function isBeforePivot(state: State, visit: Visit): boolean {
  return visit.id <= (pivotOf(state)?.id ?? 0);
}

export function pastPivot(view: View, consequence: string): Error {
  const pivot = pivotOf(view.state);
  const step = pivot && titleOf(serviceNodeOf(view, pivot));
  return refusal("PAST_PIVOT", `"${step}" cannot be undone, so ${consequence}.`, { node: pivot?.node });
}

/** Marks the calls of these visits to be undone, and also the calls of earlier loop iterations that followed them. */
export function markForUndo(state: State, visits: readonly Visit[], cause: Cause): void {
  const ids = new Set(visits.map((visit) => visit.id));
  const made = new Set(visits.map((visit) => visit.call));
  for (const call of state.calls) {
    if (made.has(call.id) || call.after?.some((id) => ids.has(id))) call.owed ??= cause;
  }
}

/** Asks the runtime to deliver a call. Sent again, it keeps its ordinal and its input, and so its key. */
export function dispatch(run: Run, call: Call, resent?: Resent): void {
  enterPhase(run, call, "calling", serviceNodeOf(run, call).retry.incidentAfter);
  run.events.push({
    type: "CallStarted",
    call: call.id,
    ordinal: call.ordinal,
    node: call.node,
    input: call.input,
    params: call.params,
    query: call.query,
    lookUp: call.lookUp,
    resent,
  });
}

/** Records a call's result, and moves it to the end of `state.calls`: calls are undone in reverse order of settling. */
export function settle(run: Run, call: Call, result: CallResult): void {
  const timeout = result.outcome === "accepted" ? replyTimeOf(serviceNodeOf(run, call)) : undefined;
  enterPhase(run, call, result.outcome === "unsent" ? "refused" : result.outcome, timeout);
  if (result.outcome === "applied") call.output = result.output;
  run.state.calls = [...run.state.calls.filter((other) => other !== call), call];
  run.events.push({ type: "CallSettled", call: call.id, node: call.node, ...result });
}

/** How long a report may take. A service behind a broker replies later even if its step names no time. */
export function replyTimeOf({ replyWithin, retry }: ServiceNode): string {
  return replyWithin ?? retry.incidentAfter;
}

/** Moves a call to a new phase, and clears its incident. If the phase lasts longer than `timeout`, one is raised. */
export function enterPhase({ world }: Run, call: Call, phase: Call["phase"], timeout?: string): void {
  call.phase = phase;
  delete call.incident;
  delete call.alarmAt;
  delete call.undoAccepted;
  // Rounded up to a second, so that calls made within one second share an alarm and the request's timer is set once.
  if (timeout) call.alarmAt = Math.ceil((world.now + durationMs(timeout)) / 1_000) * 1_000;
}

/** Raises an incident at once, in place of the one that the call's alarm would raise later. */
export function raiseNow(call: Call, incident: Call["incident"]): void {
  delete call.alarmAt;
  call.incident = incident;
}

/**
 * Raises an incident that asks an owner what the service holds. Each gets a new id, so that an answer counts only for
 * the attempt that it is about: "it did not happen", sent twice or from a stale tab, must not order a second time.
 * Every incident of an undo is raised this way, so that an answer about its call cannot skip it.
 */
export function askOwner(run: Run, call: Call, fault: Fault): void {
  raiseNow(call, { ...fault, id: nextId(run) });
}

export function raiseAlarms(run: Run): void {
  const { state, world } = run;
  for (const call of state.calls) {
    if (call.alarmAt === undefined || call.alarmAt > world.now) continue;
    delete call.alarmAt;
    if (call.phase === "undoing") askOwner(run, call, { reason: "UNDO_OVERDUE" });
    else call.incident = { reason: call.phase === "accepted" ? "REPLY_OVERDUE" : "CALL_OVERDUE" };
  }
}
