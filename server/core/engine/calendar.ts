import { DateTime, Duration } from "luxon";
import type { Due, Span } from "../definition/due";
import { isWorkday } from "../definition/working-days";
import type { View } from "./run";
import type { State } from "./state";
import { changedSince } from "./trail";
import type { Calendar } from "./world";

const unitMs = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 } as const;

export function durationMs(duration: string): number {
  return Number.parseInt(duration, 10) * unitMs[duration.at(-1) as keyof typeof unitMs];
}

/**
 * The time at which `due` falls, counted from now. `undefined` if it names a field that holds no valid time. Working
 * time is counted on `calendar`, while a time of day is always in the company's zone.
 */
export function momentOf({ state, world }: View, due: Due, calendar = world.directory.calendar): number | undefined {
  const zone = world.directory.calendar.timeZone;
  if ("after" in due) return afterSpan(calendar, world.now, due);
  if ("nextTimeOfDay" in due) {
    const { hour, minute } = DateTime.fromISO(`2000-01-01T${due.nextTimeOfDay}`, { zone: "utc" });
    const today = DateTime.fromMillis(world.now, { zone }).set({ hour, minute }).startOf("minute");
    return (today.toMillis() > world.now ? today : today.plus({ days: 1 })).toMillis();
  }
  const value = "at" in due ? due.at : state.form[due.field];
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const moment =
    typeof value === "number" ? DateTime.fromMillis(value) : DateTime.fromISO(value.replace(" ", "T"), { zone });
  // Reject a small number, such as a count of days. Read as a timestamp it would lie in 1970, and be due at once.
  return moment.year > 1970 && moment.year <= 9999 ? moment.toMillis() : undefined;
}

/** Whether `due` is read from a field that was edited after this revision of the form. */
export function isEditedSince(state: State, revision: number | undefined, due: Due): boolean {
  return "field" in due && changedSince(state, revision, [due.field]).length > 0;
}

/** The time at which a span that begins at `from` ends. In working time, `1d` is one working day's hours. */
export function afterSpan(calendar: Calendar, from: number, { after, clock }: Span): number {
  const periods = calendar.hours.map(({ from, to }) => ({ opens: timeOfDayMs(from), closes: timeOfDayMs(to) }));
  const dailyMs = periods.reduce((sum, { opens, closes }) => sum + closes - opens, 0);
  if (clock === "elapsed" || dailyMs <= 0 || calendar.weekdays.length === 0) return from + durationMs(after);

  // Local times are counted as if they were UTC, so that a change to summer time cannot shift office hours.
  const wall = DateTime.fromMillis(from, { zone: calendar.timeZone }).toUTC(0, { keepLocalTime: true }).toMillis();
  let leftMs = after.endsWith("d") ? Number.parseInt(after, 10) * dailyMs : durationMs(after);
  for (let day = wall - (wall % unitMs.d); ; day += unitMs.d) {
    if (!isWorkday(calendar, day / unitMs.d)) continue;
    for (const { opens, closes } of periods) {
      const begins = Math.max(day + opens, wall);
      const availableMs = Math.max(day + closes - begins, 0);
      if (leftMs <= availableMs) {
        const end = DateTime.fromMillis(begins + leftMs, { zone: "utc" });
        return Math.max(end.setZone(calendar.timeZone, { keepLocalTime: true }).toMillis(), from + 1);
      }
      leftMs -= availableMs;
    }
  }
}

function timeOfDayMs(time: string): number {
  return Duration.fromISOTime(time).toMillis();
}
