import { hasHadId, reopen, votes } from "../ballot";
import { isBeforePivot, pastPivot } from "../calls";
import type { OnTask } from "../command";
import { refusal } from "../refusals";
import { goBack } from "../rewind";
import { nodeOf, type Run, type View } from "../run";
import type { Ballot, Seat, Visit } from "../state";
import { expectRunning, stepAllows } from "../task";
import { descendantsOf } from "../trail";

export const takeBackCommands = { TakeBack: takeBack };

export interface Approval {
  visit: Visit;
  ballot: Ballot;
  seat: Seat;
}

/** Withdraws one's own approval, and gets the task back. What it set off is cancelled and undone. */
function takeBack(run: Run, { task, actor, comment }: OnTask): void {
  const { state } = run;
  expectRunning(state);
  const approval = approvalsBy(run, actor).find(({ seat }) => hasHadId(seat, task));
  if (!approval) throw refusal("NOT_YOUR_TASK", "This is not an approval of yours that still stands.", { task });
  const objection = objectionToTakingBack(run, approval);
  if (objection) throw objection;

  const { visit, ballot, seat } = approval;
  run.events.push({ type: "TaskTakenBack", node: visit.node, task: seat.id, actor, comment });
  ballot.seats = ballot.seats.filter((other) => !isAddedAfter(other, seat));
  reopen(run, ballot, seat);
  if (!state.trail.includes(visit)) return;
  goBack(run, visit);
  state.kept.push(visit);
}

export function approvalsBy({ state }: View, actor: string): Approval[] {
  if (state.cancelling) return [];
  return [...state.trail, ...state.tokens].flatMap((visit) => {
    const { ballot } = visit;
    const own = ballot?.seats.filter((seat) => votes(seat) && seat.vote?.agreed && seat.vote.by === actor) ?? [];
    return ballot ? own.filter((seat) => !seat.vote?.automatic).map((seat) => ({ visit, ballot, seat })) : [];
  });
}

export function objectionToTakingBack(view: View, { visit, ballot, seat }: Approval): Error | undefined {
  const { graph, state } = view;
  if (!stepAllows(nodeOf(graph, visit.node), "takeBack")) {
    return refusal("ACTION_NOT_ALLOWED", "An approval of this step cannot be taken back.", { action: "takeBack" });
  }
  if (isBeforePivot(state, visit)) return pastPivot(view, "the approval cannot be taken back");

  const next = [
    ...ballot.seats.filter((other) => (other.turn ?? 0) > (seat.turn ?? 0) || isAddedAfter(other, seat)),
    ...descendantsOf(state, visit).flatMap((later) => later.ballot?.seats ?? []),
  ];
  const acted = (other: Seat): boolean =>
    (other.vote !== undefined && !other.vote.automatic) || next.some(({ added }) => added?.seat === other.id);
  const returnedSince = state.trail.includes(visit) && seat.id <= (state.returnedAt ?? 0);
  return next.some(acted) || returnedSince
    ? refusal("NEXT_PERSON_ACTED", "The next person has already acted, so the approval stands.")
    : undefined;
}

function isAddedAfter({ added }: Seat, seat: Seat): boolean {
  return added?.as === "after" && added.seat === seat.id;
}
