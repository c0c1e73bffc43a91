import { z } from "zod";

const date = z.regexes.date;
const dateTime = z.regexes.datetime({ local: true, offset: true, precision: null });
const offset = /(Z|[+-]\d\d:\d\d)$/;

export function isDate(value: unknown): value is string {
  return typeof value === "string" && date.test(value);
}

/** Milliseconds, for comparing and subtracting. A date, or a time with no offset, counts as UTC. */
export function instantOf(value: unknown): number | undefined {
  if (isDate(value)) return Date.parse(value);
  if (typeof value !== "string" || !dateTime.test(value)) return undefined;
  return Date.parse(offset.test(value) ? value : `${value}Z`);
}

/** A time with an offset becomes UTC. One without stays a wall-clock time, for the calendar to place. */
export function normalDateTime(value: unknown): string | undefined {
  const instant = isDate(value) ? undefined : instantOf(value);
  if (instant === undefined) return undefined;
  const utc = new Date(instant).toISOString();
  // An offset can push the year past four digits.
  if (!dateTime.test(utc)) return undefined;
  return offset.test(String(value)) ? utc : utc.slice(0, 19);
}
