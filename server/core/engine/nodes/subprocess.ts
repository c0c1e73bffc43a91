import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";

/** The sub-process's own nodes are laid into the graph, so this one only announces them. */
export const subprocess: Behaviour<"subprocess"> = {
  enter(run, token, node) {
    run.events.push({ type: "SubprocessStarted", node: node.id, flow: node.flow });
    leave(run, token, node);
  },
};
