import { resultOf } from "./ballot";
import { abandon } from "./ending";
import { staff } from "./people/staff";
import { nodeOf, type Run } from "./run";
import { discard } from "./tokens";

/** While a cancellation is considered, each token is one step's approvers, all of whom must agree to it. */
export function advanceCancellation(run: Run): void {
  const { state } = run;
  for (const token of state.tokens) {
    const result = token.ballot && resultOf(token.ballot);
    if (result === "refused") {
      declineCancellation(run);
      return;
    }
    if (result === "agreed") discard(state, token);
    else staff(run, token, nodeOf(run.graph, token.node));
  }
  if (state.tokens.length > 0) return;
  delete state.cancelling;
  abandon(run, { reason: "withdrawn" });
}

export function declineCancellation({ state, events }: Run): void {
  state.tokens = [];
  state.status = "completed";
  delete state.cancelling;
  events.push({ type: "CancellationDeclined" });
}
