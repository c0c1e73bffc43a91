import type { Graph } from "../../definition/graph";
import type { Json } from "../../definition/primitives";
import { callOf, enterPhase, isUnderWay, pivotOf, raiseNow, settle } from "../calls";
import type { CallResult, HandOver, UndoResult } from "../command";
import { abandon } from "../ending";
import { reopenTasksAfter } from "../form/reopen";
import { behaviourOf } from "../nodes";
import { staff } from "../people/staff";
import { nodeOf, type Run } from "../run";
import { prefixOf } from "../scope";
import { stall } from "../tokens";
import { acceptUndo, finishUndo } from "../undo";
import { momentsOf } from "../waiting";

/** By the runtime. A repeat, or one that comes late, changes nothing. */
export const systemCommands = {
  NoteBlockedCall: noteBlockedCall,
  Tick: tick,
  Restaff: restaff,
  ReopenTasks: reopenTasksAfter,
  Answer: answer,
  SettleCall: settleCall,
  SettleUndo: settleUndo,
};

/**
 * Send it at `wakeAt(state)`. The `advance` that follows every command fires whatever is due and not stuck, so this only
 * sets or clears `stuck`. With `failed`, what is due raises an incident instead of firing.
 */
function tick({ state, world }: Run, { failed }: { failed?: boolean }): void {
  for (const token of state.tokens) {
    if (failed && momentsOf(token).some((moment) => moment <= world.now)) token.stuck = true;
    else delete token.stuck;
  }
}

/** Brings open tasks in line with the directory: leavers, and stand-ins that begin or end. */
function restaff(run: Run, { handOver }: { handOver?: HandOver }): void {
  for (const token of run.state.tokens) {
    if (token.waits === "people") staff(run, token, nodeOf(run.graph, token.node), handOver);
  }
}

/** Gives a `Question` its answer, or says that its extension is not registered. */
function answer(
  run: Run,
  { token: id, answer }: { token: number; answer: { value: Json } | { unregistered: string } },
): void {
  const token = run.state.tokens.find((candidate) => candidate.id === id && candidate.waits === "answer");
  if (!token) return;
  const node = nodeOf(run.graph, token.node);
  if ("unregistered" in answer) stall(token, { reason: "UNKNOWN_HANDLER", detail: answer.unregistered });
  else behaviourOf(node).answer?.(run, token, node, answer.value);
}

function settleCall(run: Run, { call: id, result }: { call: number; result: CallResult }): void {
  const { state } = run;
  const call = callOf(state, id);
  if (!call || !isUnderWay(call) || call.phase === result.outcome) return;
  const wanted = !call.owed && !state.ending;
  settle(run, call, result);
  if (result.outcome === "applied" && result.unreadable && isOutputRead(run.graph, call.node)) {
    raiseNow(call, { reason: "OUTPUT_UNREADABLE" });
  }
  if (!wanted || result.outcome === "applied" || result.outcome === "accepted") return;

  const message = "message" in result ? result.message : undefined;
  if (pivotOf(state)) call.incident = { reason: "CALL_REFUSED" };
  else abandon(run, { reason: "failed", node: call.node, message });
}

/** Says that a call or its undo cannot get through until someone corrects the set-up. */
function noteBlockedCall({ state }: Run, { call: id, detail }: { call: number; detail: string }): void {
  const call = callOf(state, id);
  if ((call?.phase !== "calling" && call?.phase !== "undoing") || call.undoAccepted) return;
  const reason = call.phase === "calling" ? "CALL_BLOCKED" : "UNDO_BLOCKED";
  if (call.incident?.reason !== reason && call.incident?.reason !== "UNDO_REFUSED") raiseNow(call, { reason, detail });
}

function settleUndo(run: Run, { call: id, index, result }: { call: number; index: number; result: UndoResult }): void {
  const call = callOf(run.state, id);
  // After a restore, a report must not start the next undo. Reconciling sends this one again, with its key.
  if (call?.phase !== "undoing" || call.undoIndex !== index || run.state.restored) return;
  const wasRefused = call.incident?.reason === "UNDO_REFUSED";
  if ("accepted" in result) {
    if (!wasRefused && !call.undoAccepted) acceptUndo(run, call);
  } else if (!("refused" in result)) {
    // A success counts even after a refusal: that may have been a duplicate report on an earlier try.
    finishUndo(run, call, result.hints);
  } else if (!wasRefused) {
    enterPhase(run, call, "undoing");
    raiseNow(call, { reason: "UNDO_REFUSED" });
    run.events.push({ type: "UndoSettled", call: id, node: call.node, index, refused: result.refused });
  }
}

function isOutputRead(graph: Graph, step: string): boolean {
  return [...graph.nodes.values()].some((node) =>
    [...Object.values(node.inputs), ...node.out.map((edge) => edge.when)].some((expression) =>
      expression?.reads.steps.some((id) => prefixOf(node) + id === step),
    ),
  );
}
