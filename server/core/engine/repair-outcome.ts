import type { State } from "./state";
import { incidents } from "./waiting";

/** `retrying` says that a call or an undo is on its way, so that it is too early to tell. */
export type RepairOutcome = "resolved" | "retrying" | "stuck";

/** A request is still stuck if the repaired incident is open, or if the repair led straight to another. */
export function repairOutcome(before: State, after: State, incident: number): RepairOutcome {
  const others = incidents(before).filter(({ id }) => id !== incident);
  if (incidents(after).some(({ id }) => !others.some((other) => other.id === id))) return "stuck";
  const { node } = incidents(before).find(({ id }) => id === incident) ?? {};
  const isOut = after.calls.some(
    (call) => call.node === node && (call.phase === "calling" || call.phase === "undoing"),
  );
  return isOut ? "retrying" : "resolved";
}
