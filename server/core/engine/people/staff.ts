import type { GraphNode } from "../../definition/graph";
import { entitledTo, openSeats, replaceHolder, votersOf, votes } from "../ballot";
import type { HandOver } from "../command";
import type { Run, View } from "../run";
import type { Ballot, Seat, Token } from "../state";
import { isBannedStarter, substitutes } from "./admit";
import { fallbackOf } from "./assign";

/** Brings a ballot in line with the directory: leavers hand on their tasks, and stand-ins come and go. */
export function staff(run: Run, token: Token, node: GraphNode, handOver?: HandOver): void {
  const { ballot } = token;
  if (!ballot) return;
  for (const seat of ballot.seats) {
    if (seat.vote) continue;
    // Someone may be free by now to fill a seat that fell vacant.
    const leavers =
      seat.vacatedBy === undefined ? seat.holders.filter((name) => !isActive(run, name)) : [seat.vacatedBy];
    for (const leaver of leavers) handOn(run, token, ballot, seat, node, leaver, handOver);
  }
  ballot.seats = ballot.seats.filter((seat) => votes(seat) || seat.holders.length > 0);

  const open = openSeats(ballot);
  seatStandIns(run, ballot, open, node);
  if (open.some((seat) => seat.holders.length === 0)) token.incident = { reason: "NO_APPROVER" };
  else delete token.incident;
}

/** A task that others share needs no successor. Else it goes to the one named, the step's fallback, or the manager. */
function handOn(
  run: Run,
  token: Token,
  ballot: Ballot,
  seat: Seat,
  node: GraphNode,
  leaver: string,
  handOver: HandOver | undefined,
): void {
  const manager = run.world.directory.person(leaver)?.manager;
  const needed = votes(seat) && !seat.holders.some((holder) => isActive(run, holder));
  const choices = [
    handOver?.from === leaver ? [handOver.to] : [],
    ...(needed
      ? [[leaver].filter((name) => isActive(run, name)), fallbackOf(run, token, node), manager ? [manager] : []]
      : []),
  ];
  const to = choices.map((names) => substitutes(run, node, ballot, names)).find((people) => people.length > 0) ?? [];
  if (seat.vacatedBy !== undefined && to.length === 0) return;

  if (seat.vacatedBy === undefined) replaceHolder(seat, leaver, to);
  else seat.holders = to;
  if (seat.holders.length === 0) seat.vacatedBy = leaver;
  else delete seat.vacatedBy;
  run.events.push({ type: "TaskHandedOn", node: node.id, task: seat.id, from: leaver, to });
}

/** A stand-in shares the holder's task, unless that would give them a second vote or a say on their own request. */
function seatStandIns(run: Run, ballot: Ballot, open: Seat[], node: GraphNode): void {
  let taken: Set<string> | undefined;
  // While a holder has claimed a task, nobody would see its stand-ins change. They do when it is released.
  const isShared = ({ vote, holders, claimedBy }: Seat): boolean =>
    !vote && (claimedBy === undefined || !holders.includes(claimedBy));
  const had = new Map(
    ballot.seats.filter((seat) => seat.standIns && isShared(seat)).map((seat) => [seat, seat.standIns]),
  );
  for (const seat of had.keys()) delete seat.standIns;

  for (const seat of open.filter(isShared)) {
    for (const holder of seat.holders) {
      const deputy = deputyOf(run, holder);
      if (deputy === undefined || isBannedStarter(run, node, deputy) || entitledTo(seat).includes(deputy)) continue;
      taken ??= votersOf(ballot);
      if (votes(seat) && taken.has(deputy)) continue;
      if (votes(seat)) taken.add(deputy);
      seat.standIns = [...(seat.standIns ?? []), [deputy, holder]];
      if (!had.get(seat)?.some(([known, principal]) => known === deputy && principal === holder)) {
        run.events.push({ type: "StandInAdded", node: node.id, task: seat.id, deputy, for: holder });
      }
    }
    if (seat.claimedBy !== undefined && !entitledTo(seat).includes(seat.claimedBy)) delete seat.claimedBy;
  }
}

/** A rule for this very flow comes before one for all flows. A deputy's own stand-in gets nothing. */
function deputyOf(view: View, holder: string): string | undefined {
  const { now, directory } = view.world;
  const current = directory
    .person(holder)
    ?.standIns.filter(({ deputy, from = 0, until = Infinity }) => from <= now && now < until && isActive(view, deputy));
  const rule =
    current?.findLast(({ flows }) => flows.includes(view.graph.flow.name)) ??
    current?.findLast(({ flows }) => flows.length === 0);
  return rule?.deputy;
}

function isActive({ world }: View, username: string): boolean {
  return world.directory.person(username)?.active ?? false;
}
