import { momentOf } from "../calendar";
import { leave, stall } from "../tokens";
import { changedSince } from "../trail";
import type { Behaviour } from "./behaviour";

export const timer: Behaviour<"timer"> = {
  enter(run, token, node, kept) {
    if (kept) {
      leave(run, token, node);
      return;
    }
    const until = momentOf(run, node.until);
    if (until === undefined) {
      stall(token, { reason: "NO_DUE_TIME" });
      return;
    }
    token.waits = "time";
    token.until = until;
    run.events.push({ type: "TimerSet", node: node.id, until });
  },

  proceed(run, token, node) {
    if (token.stuck || (token.until !== undefined && token.until > run.world.now)) return;
    run.events.push({ type: "TimerFired", node: node.id });
    leave(run, token, node);
  },

  isOutdated({ state }, visit, { until }) {
    return !visit.took && "field" in until && changedSince(state, visit.revision, [until.field]).length > 0;
  },
};
