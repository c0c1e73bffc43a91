import type { Due } from "../definition/due";
import type { GraphNode } from "../definition/graph";
import { actorsOf, cast, currentTurn, openSeats, votes } from "./ballot";
import { afterSpan, isEditedSince, momentOf } from "./calendar";
import { substitutes } from "./people/admit";
import { findPeople } from "./people/find";
import { mayReject } from "./rejection";
import type { Run } from "./run";
import type { Ballot, Token } from "./state";
import type { Calendar } from "./world";

type Approval = GraphNode<"approval">;

/** Moves the whole request's due time if it is read from a field that has been edited. */
export function followDueField(run: Run): void {
  const { due } = run.graph.flow;
  if (due && isEditedSince(run.state, 0, due)) run.state.dueAt = momentOf(run, due);
}

/** Sets a step's deadline and reminder, anew for each turn, and fires those that are due. */
export function applyDeadlines(run: Run, token: Token, ballot: Ballot, node: Approval): void {
  const { deadline, reminder } = node;
  if (!deadline && !reminder) return;
  const { now } = run.world;

  if (ballot.turn !== currentTurn(ballot)) {
    ballot.turn = currentTurn(ballot);
    const calendar = calendarOfHolders(run, ballot);
    ballot.dueAt = deadline && momentOf(run, deadline.due, calendar);
    ballot.remindAt = reminder && momentOf(run, reminder.first, calendar);
    delete ballot.overdue;
    delete token.stuck;
    markTimed(run, token, ballot);
  } else followEdits(run, token, ballot, node);
  if (token.stuck) return;
  if (ballot.remindAt !== undefined && ballot.remindAt <= now) {
    ballot.remindAt = reminder?.repeat && afterSpan(calendarOfHolders(run, ballot), now, reminder.repeat);
    run.events.push({ type: "StepReminded", node: node.id, users: openSeats(ballot).flatMap(actorsOf) });
  }
  if (ballot.dueAt !== undefined && ballot.dueAt <= now && !ballot.overdue) {
    ballot.overdue = true;
    expire(run, token, ballot, node);
  }
}

/** The calendar that everyone with an open vote shares, or the company's if theirs differ. */
function calendarOfHolders({ world: { directory } }: Run, ballot: Ballot): Calendar {
  const holders = openSeats(ballot).flatMap((seat) => (votes(seat) ? seat.holders : []));
  const [shared, other] = new Set(holders.map(directory.calendarOf));
  return shared && !other ? shared : directory.calendar;
}

/**
 * Recomputes a deadline or first reminder whose field was edited. If the new deadline is ahead, `overdue` is cleared.
 */
function followEdits(run: Run, token: Token, ballot: Ballot, { id, deadline, reminder }: Approval): void {
  const isMoved = (due: Due): boolean => isEditedSince(run.state, ballot.timedAt ?? token.revision, due);
  const due = deadline && isMoved(deadline.due) && deadline.due;
  const first = reminder && isMoved(reminder.first) && reminder.first;
  if (!due && !first) return;
  if (first) ballot.remindAt = momentOf(run, first);
  if (due) ballot.dueAt = momentOf(run, due);
  if (due && (ballot.dueAt ?? Infinity) > run.world.now) delete ballot.overdue;
  delete token.stuck;
  markTimed(run, token, ballot);
  run.events.push({ type: "DeadlineMoved", node: id });
}

function markTimed({ state }: Run, token: Token, ballot: Ballot): void {
  if (state.revision > (token.revision ?? 0)) ballot.timedAt = state.revision;
  else delete ballot.timedAt;
}

function expire(run: Run, token: Token, ballot: Ballot, node: Approval): void {
  const action = node.deadline?.action;
  const users = openSeats(ballot).flatMap(actorsOf);
  const escalatedTo = action === "escalate" ? escalate(run, token, ballot, node) : undefined;
  run.events.push({ type: "StepOverdue", node: node.id, users, escalatedTo });
  if (action !== "pass" && !(action === "reject" && mayReject(run.state, node))) return;

  const agreed = action === "pass";
  const turn = currentTurn(ballot);
  for (const seat of ballot.seats.filter((seat) => votes(seat) && !seat.vote && (seat.turn ?? 0) === turn)) {
    cast(ballot, seat, { agreed, automatic: true, revision: run.state.revision });
    run.events.push({ type: "TaskDecidedAutomatically", node: node.id, task: seat.id, agreed });
  }
}

/** Adds the `escalateTo` people, or else the holders' managers, to each open task. The present holders keep it too. */
function escalate(run: Run, token: Token, ballot: Ballot, node: Approval): string[] {
  const rules = node.deadline?.escalateTo;
  return openSeats(ballot)
    .filter(votes)
    .flatMap((seat) => {
      const above = rules
        ? findPeople(run, token, rules).people
        : seat.holders.flatMap((holder) => run.world.directory.person(holder)?.manager ?? []);
      const added = substitutes(run, node, ballot, above);
      seat.holders.push(...added);
      if (added.length > 0) delete seat.claimedBy;
      return added;
    });
}
