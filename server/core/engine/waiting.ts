import { actorsOf, openSeats } from "./ballot";
import { isUnderWay, pivotOf } from "./calls";
import type { Call, Fault, State, Token } from "./state";
import type { Directory } from "./world";

// What an open request is waiting for: tasks, incidents, timers and calls.

export interface OpenTask {
  id: number;
  node: string;
  actors: string[];
  dueAt?: number;
  overdue?: boolean;
}

export type Repair = "retry" | "reassign" | "giveUp" | "byHand" | "reconcile";

export interface Incident extends Fault {
  id: number;
  node: string;
  repairs: Repair[];
  /** After a restore: the steps to compare with their services. */
  steps?: string[];
}

export function isOpen({ status }: State): boolean {
  return status === "running" || status === "suspended" || status === "compensating";
}

/** The tasks that can be acted on now. */
export function openTasks(state: State): OpenTask[] {
  if (state.status !== "running") return [];
  return state.tokens.flatMap(({ node, ballot, waits }) => {
    if (!ballot || waits !== "people") return [];
    const { dueAt, overdue } = ballot;
    return openSeats(ballot)
      .filter((seat) => seat.holders.length > 0)
      .map((seat) => ({ id: seat.id, node, actors: [...actorsOf(seat)], dueAt, overdue }));
  });
}

export function incidents(state: State): Incident[] {
  const of = <Holder extends Token | Call>(holders: Holder[], repairs: (holder: Holder) => Repair[]): Incident[] =>
    holders.flatMap((holder) => {
      const fault = holder.incident ?? ("stuck" in holder && timerFailed);
      return fault ? [{ id: holder.id, node: holder.node, ...fault, repairs: repairs(holder) }] : [];
    });
  return [
    ...of(state.tokens, ({ incident }) =>
      wantsPeople.includes(incident?.reason ?? "") ? ["retry", "reassign"] : ["retry"],
    ),
    // After a restore, calls offer no repairs until an owner has reconciled the request with its services.
    ...(state.restored
      ? [{ ...state.restored, reason: "DATABASE_RESTORED", repairs: ["reconcile"] } satisfies Incident]
      : of(
          state.calls.filter((call) => isAwaited(state, call)),
          (call) =>
            (isUnderWay(call) || call.phase === "applied") && !pivotOf(state)
              ? ["retry", "giveUp", "byHand"]
              : ["retry", "byHand"],
        )),
  ];
}

/** Whether a call's incident still matters. That of an applied call (unreadable output) ends when its step is left. */
function isAwaited({ tokens }: State, { id, phase }: Call): boolean {
  return phase !== "applied" || tokens.some((token) => token.call === id);
}

const timerFailed: Fault = { reason: "TIMER_FAILED" };
const wantsPeople = ["NO_APPROVER", "TOO_MANY_APPROVERS", "QUORUM_UNREACHABLE"];

/** The next moment at which time alone changes the request. */
export function wakeAt(state: State): number | undefined {
  if (state.status !== "running" && state.status !== "compensating") return undefined;
  const moments = [...state.tokens.flatMap(momentsOf), ...state.calls.flatMap((call) => call.alarmAt ?? [])];
  return moments.length > 0 ? Math.min(...moments) : undefined;
}

export function momentsOf({ until, ballot, waits }: Token): number[] {
  const moments = waits === "people" ? [ballot?.remindAt, ballot?.overdue ? undefined : ballot?.dueAt] : [until];
  return moments.filter((moment) => moment !== undefined);
}

/**
 * The invariant that no request is stuck unseen: an open one is suspended, or waits for an active person, an incident's
 * repair, a timer or a service.
 */
export function isHeld(state: State, directory: Directory): boolean {
  return (
    !isOpen(state) ||
    state.status === "suspended" ||
    openTasks(state).some(({ actors }) => actors.some((actor) => directory.person(actor)?.active)) ||
    incidents(state).length > 0 ||
    state.tokens.some((token) => token.waits === "time") ||
    state.calls.some((call) => isUnderWay(call) || call.phase === "undoing")
  );
}
