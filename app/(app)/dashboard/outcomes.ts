import type { Status } from "@/server/core/engine/state";

/** How the charts group request states, in stacking order from the bottom of a bar. */
export const outcomes = [
  { name: "completed", states: ["completed"], color: "var(--color-accent)" },
  { name: "rejected", states: ["rejected"], color: "var(--color-bad)" },
  { name: "stopped", states: ["withdrawn", "terminated", "failed"], color: "var(--color-edge)" },
  { name: "open", states: ["running", "suspended", "compensating"], color: "var(--color-busy)" },
] as const satisfies { name: string; states: Status[]; color: string }[];

export const endedStates = outcomes.flatMap(({ name, states }) => (name === "open" ? [] : states)).join();

export function countOf({ states }: (typeof outcomes)[number], counts: Partial<Record<Status, number>>): number {
  return states.reduce((sum, state) => sum + (counts[state] ?? 0), 0);
}
