import { ExpressionError } from "../../definition/expression";
import type { Graph } from "../../definition/graph";
import type { Json } from "../../definition/primitives";
import { expressionsOfStep } from "../../definition/reads";
import {
  askOwner,
  callOf,
  enterPhase,
  hasJob,
  isUnderWay,
  isWanted,
  pivotOf,
  raiseNow,
  serviceNodeOf,
  settle,
} from "../calls";
import type { CallResult, HandOver, UndoResult } from "../command";
import { abandon } from "../ending";
import { reopenTasksAfter } from "../form/reopen";
import { behaviourOf } from "../nodes";
import { staff } from "../people/staff";
import { nodeOf, type Run } from "../run";
import { continuesOnRefusal, prefixOf } from "../scope";
import type { Call } from "../state";
import { stall } from "../tokens";
import { acceptUndo, finishUndo } from "../undo";
import { momentsOf } from "../waiting";
import { writeResult } from "../writes";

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
  try {
    if ("unregistered" in answer) stall(token, { reason: "UNKNOWN_HANDLER", detail: answer.unregistered });
    else behaviourOf(node).answer?.(run, token, node, answer.value);
  } catch (error) {
    // A step may have a `table` rule beside its custom rule.
    if (!(error instanceof ExpressionError)) throw error;
    stall(token, { reason: "EXPRESSION_FAILED", detail: error.message });
  }
}

function settleCall(run: Run, { call: id, result: given }: { call: number; result: CallResult }): void {
  const { state } = run;
  const call = callOf(state, id);
  if (!call || !isUnderWay(call) || call.phase === given.outcome) return;
  // A call that was retried only for its unreadable reply has applied, so nobody is asked whether to send it again.
  const isKnown = given.outcome === "inDoubt" && call.output !== undefined;
  const result: CallResult = isKnown ? { outcome: "applied", output: null, unreadable: true } : given;
  const wanted = isWanted(state, call);
  settle(run, call, result);
  if (result.outcome === "accepted") return;
  if (result.outcome === "inDoubt") askOwner(run, call, { reason: "OUTCOME_UNKNOWN", detail: result.problem });
  else if (result.outcome === "applied") takeOutput(run, call, result.unreadable);
  else if (!wanted) return;
  else if (result.outcome === "refused" && continuesOnRefusal(serviceNodeOf(run, call))) {
    call.output = { refused: true, message: result.message };
  } else if (pivotOf(state)) call.incident = { reason: "CALL_REFUSED" };
  else abandon(run, { reason: "failed", node: call.node, message: result.message });
}

function takeOutput(run: Run, call: Call, isUnreadable = false): void {
  if (isUnreadable && isOutputRead(run.graph, call.node)) raiseNow(call, { reason: "OUTPUT_UNREADABLE" });
  else writeResult(run, call);
}

/** Says that a call or its undo cannot get through until someone corrects the set-up. */
function noteBlockedCall(run: Run, { call: id, detail }: { call: number; detail: string }): void {
  const call = callOf(run.state, id);
  if (!call || !hasJob(call) || call.phase === "stopping") return;
  const reason = call.phase === "calling" ? "CALL_BLOCKED" : "UNDO_BLOCKED";
  if (call.incident?.reason === reason) return;
  if (call.phase === "undoing") askOwner(run, call, { reason, detail });
  else raiseNow(call, { reason, detail });
}

function settleUndo(run: Run, { call: id, index, result }: { call: number; index: number; result: UndoResult }): void {
  const call = callOf(run.state, id);
  // After a restore, a report must not start the next undo. Reconciling sends this one again, with its key.
  if (call?.phase !== "undoing" || call.undoIndex !== index || run.state.restored) return;
  const wasRefused = call.incident?.reason === "UNDO_REFUSED";
  if (call.incident?.reason === "UNDO_INCOMPLETE") return;
  if ("accepted" in result) {
    if (hasJob(call)) acceptUndo(run, call);
  } else if ("inDoubt" in result) {
    if (!hasJob(call)) return;
    askOwner(run, call, { reason: "UNDO_OUTCOME_UNKNOWN", detail: result.problem });
    run.events.push({ type: "UndoSettled", call: id, node: call.node, index, inDoubt: true });
  } else if (!("refused" in result)) {
    // A success counts even after a refusal: that may have been a duplicate report on an earlier try.
    finishUndo(run, call, result.hints);
  } else if (!wasRefused) {
    enterPhase(run, call, "undoing");
    askOwner(run, call, { reason: "UNDO_REFUSED" });
    run.events.push({ type: "UndoSettled", call: id, node: call.node, index, refused: result.refused });
  }
}

function isOutputRead(graph: Graph, step: string): boolean {
  return [...graph.nodes.values()].some((node) =>
    [...expressionsOfStep(node), ...node.out.map((edge) => edge.when)].some((expression) =>
      expression?.reads.steps.some((id) => prefixOf(node) + id === step),
    ),
  );
}
