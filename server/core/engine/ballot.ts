import { nextId, type Run } from "./run";
import type { Ballot, Seat, State, Vote } from "./state";

/** Whether a seat casts a vote, rather than giving an opinion. */
export function votes(seat: Seat): boolean {
  return seat.added?.as !== "consult";
}

export function currentTurn({ seats }: Ballot): number {
  return seats.reduce((turn, seat) => (seat.vote || !votes(seat) ? turn : Math.min(turn, seat.turn ?? 0)), Infinity);
}

/** The seats that can be acted on now. */
export function openSeats(ballot: Ballot): Seat[] {
  const turn = currentTurn(ballot);
  const pending = (id: number): boolean => ballot.seats.some((seat) => seat.id === id && !seat.vote);
  return ballot.seats.filter((seat) => !seat.vote && (seat.turn ?? 0) <= turn && !seat.waitsFor?.some(pending));
}

/** The undecided seats of the steps under way, whether they are open or wait. */
export function pendingSeats({ tokens }: State): { node: string; seat: Seat }[] {
  const pending: { node: string; seat: Seat }[] = [];
  for (const { node, ballot, waits } of tokens) {
    if (ballot && waits === "people") for (const seat of ballot.seats) if (!seat.vote) pending.push({ node, seat });
  }
  return pending;
}

export function hasHadId(seat: Seat, id: number): boolean {
  return seat.id === id || (seat.formerIds?.includes(id) ?? false);
}

/**
 * Who may act on an open seat: all its holders and stand-ins or, once it is claimed, the claimant and their stand-ins.
 */
export function actorsOf(seat: Seat): string[] {
  const { claimedBy, standIns = [] } = seat;
  if (claimedBy === undefined) return entitledTo(seat);
  return [claimedBy, ...standIns.flatMap(([deputy, holder]) => (holder === claimedBy ? deputy : []))];
}

/** A seat's holders and their stand-ins. */
export function entitledTo({ holders, standIns }: Seat): string[] {
  return standIns ? [...new Set([...holders, ...standIns.map(([deputy]) => deputy)])] : holders;
}

/** The holder that `actor` stands in for, if any. */
export function principalOf(seat: Seat, actor: string): string | undefined {
  return seat.standIns?.find(([deputy]) => deputy === actor)?.[1];
}

/** Who has voted or still has a vote. None of them may get a second one. */
export function votersOf(ballot: Ballot): Set<string> {
  return new Set(ballot.seats.filter(votes).flatMap((seat) => (seat.vote ? castBy(seat.vote) : seat.holders)));
}

export function castBy(vote: Vote): string[] {
  return [vote.by, vote.for].filter((person) => person !== undefined);
}

/** The votes cast by people, leaving out opinions and automatic votes. */
export function personalVotes(ballot: Ballot | undefined): Vote[] {
  return ballot?.seats.filter(votes).flatMap(({ vote }) => (vote && !vote.automatic ? [vote] : [])) ?? [];
}

/**
 * The step's result, once it is certain. Approvers added by hand are waited for and their "no" counts, but their "yes"
 * does not count towards the quorum. Otherwise, in a vote that needs 3 of 5, one voter could add two friends and pass
 * it.
 */
export function resultOf(ballot: Ballot, veto = false): "agreed" | "refused" | undefined {
  const seats = ballot.seats.filter(votes);
  if (seats.some((seat) => seat.vote?.veto)) return "refused";
  if (seats.filter((seat) => seat.vote?.agreed === false).length > (veto ? 0 : ballot.spare)) return "refused";
  const missing = seats.filter((seat) => !seat.added && !seat.vote?.agreed).length;
  const awaited = seats.some((seat) => seat.added && seat.added.as !== "before" && !seat.vote);
  return missing <= ballot.spare && !awaited ? "agreed" : undefined;
}

/** Records a vote, and removes the unanswered consultations that were asked from this seat. */
export function cast(ballot: Ballot, seat: Seat, vote: Vote): void {
  seat.vote = vote;
  ballot.seats = ballot.seats.filter((other) => other.vote || votes(other) || other.added?.seat !== seat.id);
}

/** Voids a seat's vote. The seat gets a new task id, since the old task stays in its holder's done list. */
export function reopen(run: Run, ballot: Ballot, seat: Seat): void {
  renumber(run, ballot, seat);
  delete seat.formerIds;
  delete seat.vote;
  // Nobody may vote twice: drop the holders who have got another seat on this ballot since the vote.
  const elsewhere = votersOf({ ...ballot, seats: ballot.seats.filter((other) => other !== seat) });
  for (const holder of seat.holders.filter((each) => elsewhere.has(each))) {
    replaceHolder(seat, holder, []);
    // An empty seat must be marked as vacant, or it could be neither handed on nor reassigned.
    if (seat.holders.length === 0) seat.vacatedBy = holder;
  }
}

export function renumber(run: Run, ballot: Ballot, seat: Seat): void {
  const old = seat.id;
  seat.id = nextId(run);
  for (const other of ballot.seats) {
    if (other.waitsFor) other.waitsFor = other.waitsFor.map((id) => (id === old ? seat.id : id));
    if (other.added?.seat === old) other.added.seat = seat.id;
  }
}

/** Gives one holder's place to others, or to nobody. */
export function replaceHolder(seat: Seat, holder: string, by: string[]): void {
  seat.holders = [...new Set(seat.holders.flatMap((person) => (person === holder ? by : [person])))];
  if (seat.guests) seat.guests = seat.guests.filter(([guest]) => guest !== holder);
  if (seat.standIns) seat.standIns = seat.standIns.filter(([, principal]) => principal !== holder);
  if (seat.claimedBy !== undefined && !entitledTo(seat).includes(seat.claimedBy)) delete seat.claimedBy;
}
