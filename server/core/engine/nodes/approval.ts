import { dequal } from "dequal";
import type { GraphNode } from "../../definition/graph";
import type { Json } from "../../definition/primitives";
import { reopen, resultOf, votersOf } from "../ballot";
import { applyDeadlines } from "../deadline";
import { hasOtherApprovers, outdatedSeats } from "../form/guards";
import { assign } from "../people/assign";
import { askForPeople, customRulesOf } from "../people/find";
import { reuseEarlierApprovals } from "../people/repeat";
import { staff } from "../people/staff";
import { reject } from "../rejection";
import type { Run } from "../run";
import type { Ballot, Token } from "../state";
import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";
import { resumeAfterFix } from "./resume";

type Approval = GraphNode<"approval">;

export const approval: Behaviour<"approval"> = {
  enter(run, token, node, kept) {
    if (kept?.ballot) {
      token.ballot = kept.ballot;
      voidOutdatedVotes(run, kept.ballot, node);
      if (!hasOtherApprovers(run.state, kept, node)) {
        if (resultOf(kept.ballot) === "agreed") run.events.push({ type: "ApprovalKept", node: node.id });
        delete kept.ballot.turn;
        token.waits = "people";
        reuseEarlierApprovals(run, token, kept.ballot, node);
        return;
      }
    }
    if (customRulesOf(node.approvers).length > 0) token.waits = "answer";
    else findApprovers(run, token, node);
  },

  question: (token, node) => askForPeople(token, node.approvers),
  answer: findApprovers,

  proceed(run, token, node) {
    const { ballot } = token;
    if (!ballot || token.waits !== "people") return;
    // Loop, because a deadline can decide one turn, and the next then needs its stand-ins and its own deadline.
    while (!resultOf(ballot, node.veto)) {
      const place = run.events.length;
      staff(run, token, node);
      applyDeadlines(run, token, ballot, node);
      if (run.events.length === place) return;
    }
    close(run, token, node, resultOf(ballot, node.veto) === "agreed");
  },

  isOutdated(view, visit, node) {
    return hasOtherApprovers(view.state, visit, node) || outdatedSeats(view, visit.ballot, node).seats.length > 0;
  },
};

function findApprovers(run: Run, token: Token, node: Approval, answers?: Json): void {
  if (assign(run, token, node, answers) === "skipped") close(run, token, node, true);
}

function close(run: Run, token: Token, node: Approval, approved: boolean): void {
  const resultChanged = !dequal(run.state.steps[node.id], { approved });
  run.state.steps[node.id] = { approved };
  if (!approved && node.onReject === "reject") reject(run, node);
  else if (!resumeAfterFix(run, token, resultChanged)) leave(run, token, node);
}

function voidOutdatedVotes(run: Run, ballot: Ballot, node: Approval): void {
  const { seats, fields } = outdatedSeats(run, ballot, node);
  if (seats.length === 0) return;
  run.events.push({ type: "StepAskedAgain", node: node.id, fields, people: [...votersOf({ ...ballot, seats })] });
  for (const seat of seats) reopen(run, ballot, seat);
}
