import { dayOf } from "./dates";

// The periods of a balance. A period's name says which dates it covers: 2027, 2027-Q1 or 2027-03.

export const periodKinds = ["year", "quarter", "month"] as const;
export type PeriodKind = (typeof periodKinds)[number];

const monthsIn = { year: 12, quarter: 3, month: 1 };
const patterns = { year: /^\d{4}$/, quarter: /^\d{4}-Q[1-4]$/, month: /^\d{4}-(0[1-9]|1[0-2])$/ };

/** The ISO date on which a moment falls in a time zone, or the one `daysLater`. */
export function dateIn(moment: string, timeZone?: string, daysLater = 0): string {
  return new Date((dayOf(moment, timeZone) + daysLater) * 86_400_000).toISOString().slice(0, 10);
}

/** The period in which an ISO date falls. */
export function periodOf(date: string, kind: PeriodKind): string {
  if (kind === "quarter") return `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`;
  return date.slice(0, kind === "year" ? 4 : 7);
}

/** The kind of period that a name stands for, if any. A flow may also use names of its own, such as `FY27`. */
export function kindOfPeriod(period: string): PeriodKind | undefined {
  return periodKinds.find((kind) => patterns[kind].test(period));
}

/** The first and the last day of a period. */
export function datesOf(period: string, kind: PeriodKind): { from: string; to: string } {
  return { from: dayAfter(period, kind, 0, 1), to: dayAfter(period, kind, 1, 0) };
}

/** The period that lies `count` periods later, or earlier if `count` is negative. */
export function shiftPeriod(period: string, kind: PeriodKind, count: number): string {
  return periodOf(dayAfter(period, kind, count, 1), kind);
}

/** Day `day` of the month that begins `count` periods after this one does. Day 0 is the last of the month before. */
function dayAfter(period: string, kind: PeriodKind, count: number, day: number): string {
  const place = kind === "year" ? 0 : Number(period.slice(5).replace("Q", "")) - 1;
  const date = new Date(0);
  date.setUTCFullYear(Number(period.slice(0, 4)), (place + count) * monthsIn[kind], day);
  return date.toISOString().slice(0, 10);
}
