import type { FlowNode, UndoTarget } from "./node";

/** What undoes a step, in order. An executor's command is undone by that executor unless it says otherwise. */
export function undoTargets(node: FlowNode): UndoTarget[] {
  if (node.type !== "command" || node.pivot) return [];
  if (node.undo) return [node.undo].flat();
  return "executor" in node.call ? [{ executor: node.call.executor }] : [];
}

/** Whether a path stays under whatever base URL it is added to, however often the service decodes it. */
export function isConfinedPath(path: string): boolean {
  const decoded = path.replace(/%(?:25)*([0-9a-f]{2})/gi, (escaped, hex: string) => {
    const code = Number.parseInt(hex, 16);
    // Higher bytes are parts of ordinary letters.
    return code < 0x80 ? String.fromCharCode(code) : escaped;
  });
  return path.startsWith("/") && !/^\/\/|\.\.|\\|:\/\/|\p{Cc}/u.test(decoded);
}
