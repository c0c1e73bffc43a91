import { dequal } from "dequal";
import { z } from "zod";
import { refusal } from "./refusals";

/** Lets an editor say which values it began from. A procedure that takes this passes its input through `mergeEdit`. */
export const basedOn = { was: z.record(z.string().max(100), z.json()).optional() };

export interface Edit {
  was?: Record<string, unknown>;
}

/**
 * Applies only what an editor changed, so that a page which has been open for a while undoes nobody else's work. Say an
 * editor began from `{ name: "Al", roles: [] }`, and changed the name. If a colleague has added a role since, the role
 * stays. If the colleague changed the name too, the edit is refused, with their value in `details.present`.
 *
 * With no `was`, the input is applied as it is. Hold a lock on the record from reading `present` until the commit.
 */
export function mergeEdit<Sent extends Edit>(
  { was, ...sent }: Sent,
  present: object | null | undefined,
): Omit<Sent, "was"> {
  if (!was) return sent;
  if (!present) throw refusal("REMOVED_MEANWHILE", "Someone has removed or renamed this since you opened it.");

  const merged: Record<string, unknown> = { ...sent };
  const conflicts: Record<string, unknown> = {};
  for (const [key, now] of Object.entries(present)) {
    if (!Object.hasOwn(was, key) || merged[key] === undefined) continue;
    if (isSame(merged[key], was[key])) merged[key] = now;
    else if (!isSame(now, was[key]) && !isSame(now, merged[key])) conflicts[key] = now ?? null;
  }
  if (Object.keys(conflicts).length > 0) throw changedMeanwhile(conflicts);
  return merged as Omit<Sent, "was">;
}

/** The refusal for an edit that conflicts with these present values. */
export function changedMeanwhile(present: Record<string, unknown>): Error {
  const message = `Someone has changed ${Object.keys(present).join(", ")} since you opened this.`;
  return refusal("CHANGED_MEANWHILE", message, { present });
}

/** An empty input, null and a value that was never set all mean the same. */
function isSame(one: unknown, other: unknown): boolean {
  return dequal(one === "" ? null : (one ?? null), other === "" ? null : (other ?? null));
}
