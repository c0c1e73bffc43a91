import type { Event } from "../../core/engine/event";
import { Refusal } from "../../core/refusal";
import { type Action, historyOf } from "../../db/store/history";
import { flush, type UnitOfWork } from "../transaction/unit-of-work";

/**
 * When an action is refused because someone else acted first, adds who that was and when. Other errors pass unchanged.
 */
export async function withWinner(unit: UnitOfWork, id: string, error: unknown): Promise<unknown> {
  if (!(error instanceof Refusal)) return error;
  const { kind, reason, message, details } = error;
  const causes: Record<string, (event: Event) => boolean> = {
    TASK_ALREADY_CLOSED: (event) => event.type === "TaskClosed" && event.task === details.task,
    REQUEST_ENDED: (event) => event.type === "RequestEnded" || event.type === "CompensationStarted",
    REQUEST_SUSPENDED: (event) => event.type === "RequestSuspended",
    FORM_CHANGED: (event) => event.type === "FormEdited",
  };
  const isCause = causes[reason];
  if (!isCause) return error;

  await flush(unit);
  const action = await lastActionWith(unit, id, isCause);
  const winning = action?.events.findLast((event) => "actor" in event && event.type !== "RequestCopied");
  if (!action || !winning || !("actor" in winning) || !winning.actor) return error;

  const by = { username: winning.actor, name: action.names.get(winning.actor) ?? winning.actor };
  const first = { by, event: winning.type, at: action.at.toISOString() };
  return new Refusal(kind, reason, `${message} ${by.name} acted first.`, { ...details, ...first });
}

async function lastActionWith(
  { tx }: UnitOfWork,
  id: string,
  isCause: (event: Event) => boolean,
): Promise<Action | undefined> {
  for await (const action of historyOf(tx, id, { newestFirst: true, outlined: true })) {
    if (action.events.some(isCause)) return action;
  }
  return undefined;
}

/** Whether a task has ever been in this person's to-do list. */
export async function hasHeld(unit: UnitOfWork, id: string, task: number, username: string): Promise<boolean> {
  await flush(unit);
  const isOpening = (event: Event): boolean =>
    event.type === "TaskOpened" && event.task === task && event.actors.includes(username);
  return (await lastActionWith(unit, id, isOpening)) !== undefined;
}
