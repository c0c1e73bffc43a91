import type { GraphNode } from "../../definition/graph";
import { cast, votersOf, votes } from "../ballot";
import { guardsOf } from "../form/guards";
import type { Run } from "../run";
import type { Ballot, Token } from "../state";
import { ancestorsOf, changedSince } from "../trail";

/**
 * Approves for those who approved an earlier step, where the step says so. An approval from before
 * a return, or of other values than this step guards, excuses nobody.
 */
export function excuseRepeaters(run: Run, token: Token, ballot: Ballot, node: GraphNode<"approval">): void {
  if (node.repeatApprover === "ask") return;
  const { graph, state } = run;
  const earlier = ancestorsOf(state, token).flatMap((visit) => visit.ballot ?? []);
  const approvers = new Set(
    (node.repeatApprover === "skipAdjacent" ? earlier.slice(0, 1) : earlier)
      .flatMap(({ seats }) => seats)
      .filter((seat) => votes(seat) && seat.id > (state.returnedAt ?? 0))
      .flatMap(({ vote }) => (vote?.agreed ? [vote] : []))
      .filter((vote) => changedSince(state, vote.revision, guardsOf(graph, node)).length === 0)
      .map((vote) => vote.by),
  );
  const voted = votersOf({ ...ballot, seats: ballot.seats.filter((seat) => seat.vote) });
  for (const seat of ballot.seats) {
    const person = seat.holders.find((holder) => approvers.has(holder) && !voted.has(holder));
    if (seat.vote || seat.added || person === undefined) continue;
    cast(ballot, seat, { agreed: true, by: person, automatic: true, revision: state.revision });
    run.events.push({ type: "TaskDecidedAutomatically", node: node.id, task: seat.id, agreed: true, person });
  }
}
