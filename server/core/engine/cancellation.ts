import { resultOf } from "./ballot";
import { abandon } from "./ending";
import { staff } from "./people/staff";
import { nodeOf, type Run } from "./run";
import { discard } from "./tokens";

/**
 * Advances a request to cancel a completed request. Each token holds the ballot of one step's approvers. One refusal
 * declines the cancellation, and it is granted when every ballot has agreed.
 */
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
