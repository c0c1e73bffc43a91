import { isRecord } from "../../core/definition/plain-json";
import type { Values } from "../../core/definition/primitives";
import type { CallResult, UndoResult } from "../../core/engine/command";
import type { Command } from "../../core/engine/commands";

/** The command that tells the engine the result of a call (leg 0) or of one of its undos. */
export function settlement({ call, leg }: { call: number; leg: number }, result: CallResult): Command {
  if (leg === 0) return { type: "SettleCall", call, result };
  return { type: "SettleUndo", call, index: leg - 1, result: undoResult(result) };
}

function undoResult(result: CallResult): UndoResult {
  if (result.outcome === "refused") return { refused: result.message };
  if (result.outcome === "accepted") return { accepted: true };
  if (result.outcome === "inDoubt") return { inDoubt: true, problem: result.problem };
  if (result.outcome !== "applied") throw new Error(`Expected an undo to be answered, not ${result.outcome}`);
  const { output } = result;
  return { hints: isRecord(output) && isRecord(output.hints) ? (output.hints as Values) : undefined };
}
