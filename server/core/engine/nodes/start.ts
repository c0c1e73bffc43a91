import { resultOf } from "../ballot";
import { staff } from "../people/staff";
import { nextId } from "../run";
import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";
import { resumeAfterFix } from "./resume";

const firstId = 1;

/** A request passes its start on the way in. Coming back to it, by a return or an edge, asks the starter again. */
export const start: Behaviour<"start"> = {
  enter(run, token, node) {
    const { state } = run;
    if (node.within ? !token.again : token.id === firstId) {
      leave(run, token, node);
      return;
    }
    token.waits = "people";
    token.ballot = { seats: [{ id: nextId(run), holders: [state.starter] }], spare: 0 };
  },

  proceed(run, token, node) {
    if (!token.ballot || !resultOf(token.ballot)) {
      staff(run, token, node);
      return;
    }
    delete token.ballot;
    if (!resumeAfterFix(run, token)) leave(run, token, node);
  },
};
