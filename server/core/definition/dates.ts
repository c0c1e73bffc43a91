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

function isoOf(epochMs: number): string | null {
  return new Date(epochMs).toJSON();
}

/**
 * A time with an offset, or in milliseconds since 1970, becomes UTC. One with no offset stays a
 * wall-clock time, for the calendar to place.
 */
export function normalDateTime(given: unknown): string | undefined {
  const value = typeof given === "string" ? given.replace(" ", "T") : Number.isInteger(given) && isoOf(Number(given));
  const instant = isDate(value) ? undefined : instantOf(value);
  if (instant === undefined) return undefined;
  const utc = isoOf(instant);
  // An offset can push the year past four digits.
  if (!utc || !dateTime.test(utc)) return undefined;
  return offset.test(String(value)) ? utc : utc.slice(0, 19);
}
