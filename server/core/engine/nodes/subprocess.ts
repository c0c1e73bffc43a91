import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";

/** The sub-process's nodes are inlined in the graph, so this node only records the start and leads to them. */
export const subprocess: Behaviour<"subprocess"> = {
  enter(run, token, node) {
    run.events.push({ type: "SubprocessStarted", node: node.id, flow: node.flow });
    leave(run, token, node);
  },
};
