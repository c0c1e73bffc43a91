import type { FlowNode, UndoTarget } from "./node";

/** What undoes a step, in order. An executor's command is undone by that executor unless it says otherwise. */
export function undoTargets(node: FlowNode): UndoTarget[] {
  if (node.type !== "command" || node.pivot) return [];
  if (node.undo) return [node.undo].flat();
  return "executor" in node.call ? [{ executor: node.call.executor }] : [];
}
