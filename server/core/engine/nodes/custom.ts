import { dequal } from "dequal";
import { hasOtherInput, sentBy } from "../sending";
import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";

export const custom: Behaviour<"custom"> = {
  enter(run, token, node, kept) {
    token.input = sentBy(run, node).input;
    if (kept && dequal(kept.input, token.input)) leave(run, token, node);
    else token.waits = "answer";
  },

  isOutdated(view, visit, node) {
    return hasOtherInput(view, visit, node, visit);
  },

  question(token, node) {
    return { kind: "handler", token: token.id, node: node.id, name: node.handler, input: token.input ?? {} };
  },

  answer(run, token, node, output) {
    run.state.steps[node.id] = output;
    run.events.push({ type: "HandlerRan", node: node.id, output });
    leave(run, token, node);
  },
};
