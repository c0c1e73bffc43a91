import type { Due } from "../../definition/due";
import { isEditedSince, momentOf } from "../calendar";
import { isBeforePivot } from "../calls";
import type { View } from "../run";
import type { Visit } from "../state";
import { leave, stall } from "../tokens";
import type { Behaviour } from "./behaviour";

export const timer: Behaviour<"timer"> = {
  enter(run, token, node, kept) {
    if (kept && !isPostponed(run, kept, node.until)) {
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

  isOutdated(view, visit, { until }) {
    if (!visit.took) return isEditedSince(view.state, visit.revision, until);
    return isPostponed(view, visit, until) && !isBeforePivot(view.state, visit);
  },
};

/** Whether an edit has moved the time of a timer that already fired into the future, so that it has to wait again. */
function isPostponed(view: View, visit: Visit, until: Due): boolean {
  return isEditedSince(view.state, visit.revision, until) && (momentOf(view, until) ?? 0) > view.world.now;
}
