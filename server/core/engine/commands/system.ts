import type { Graph } from "../../definition/graph";
import { callOf, isUnderWay, pivotOf, raiseNow, settle } from "../calls";
import type { CommandOf } from "../command";
import { abandon } from "../ending";
import { behaviourOf } from "../nodes";
import { staff } from "../people/staff";
import { nodeOf, type Run } from "../run";
import { prefixOf } from "../scope";
import { stall } from "../tokens";
import { finishUndo } from "../undo";
import { momentsOf } from "../waiting";

/** Only sets or clears `stuck`. The `advance` that follows every command fires whatever is due and not stuck. */
export function tick({ state, world }: Run, { failed }: CommandOf<"Tick">): void {
  for (const token of state.tokens) {
    if (failed && momentsOf(token).some((moment) => moment <= world.now)) token.stuck = true;
    else delete token.stuck;
  }
}

export function restaff(run: Run, { handOver }: CommandOf<"Restaff">): void {
  for (const token of run.state.tokens) {
    if (token.waits === "people") staff(run, token, nodeOf(run.graph, token.node), handOver);
  }
}

export function answer(run: Run, { token: id, answer }: CommandOf<"Answer">): void {
  const token = run.state.tokens.find((candidate) => candidate.id === id && candidate.waits === "answer");
  if (!token) return;
  const node = nodeOf(run.graph, token.node);
  if ("unregistered" in answer) stall(token, { reason: "UNKNOWN_HANDLER", detail: answer.unregistered });
  else behaviourOf(node).answer?.(run, token, node, answer.value);
}

export function settleCall(run: Run, { call: id, result }: CommandOf<"SettleCall">): void {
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

export function noteBlockedCall({ state }: Run, { call: id, detail }: CommandOf<"NoteBlockedCall">): void {
  const call = callOf(state, id);
  if (call?.phase !== "calling" && call?.phase !== "undoing") return;
  const reason = call.phase === "calling" ? "CALL_BLOCKED" : "UNDO_BLOCKED";
  if (call.incident?.reason !== reason && call.incident?.reason !== "UNDO_REFUSED") raiseNow(call, { reason, detail });
}

export function settleUndo(run: Run, { call: id, index, result }: CommandOf<"SettleUndo">): void {
  const call = callOf(run.state, id);
  if (call?.phase !== "undoing" || call.undoIndex !== index || call.incident?.reason === "UNDO_REFUSED") return;
  if (!("refused" in result)) {
    finishUndo(run, call, result.hints);
    return;
  }
  raiseNow(call, { reason: "UNDO_REFUSED" });
  run.events.push({ type: "UndoSettled", call: id, node: call.node, index, refused: result.refused });
}

function isOutputRead(graph: Graph, step: string): boolean {
  return [...graph.nodes.values()].some((node) =>
    [...Object.values(node.inputs), ...node.out.map((edge) => edge.when)].some((expression) =>
      expression?.reads.steps.some((id) => prefixOf(node) + id === step),
    ),
  );
}
