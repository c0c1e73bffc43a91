import { dayOf } from "./dates";
import { memoised } from "./memo";

/** Which days are worked. */
export interface WorkingDays {
  timeZone: string;
  /** 1 is Monday, 7 is Sunday. */
  weekdays: number[];
  holidays: string[];
  /** Dates worked although their weekday is not. They win over `holidays`. */
  extraWorkdays: string[];
}

/** From one date or time to another, with both days included. */
export interface DaySpan {
  from: string;
  to: string;
  /** Whether it begins at midday. */
  fromHalf?: boolean;
  /** Whether it ends at midday. */
  toHalf?: boolean;
}

export const mondayToFriday: WorkingDays = {
  timeZone: "UTC",
  weekdays: [1, 2, 3, 4, 5],
  holidays: [],
  extraWorkdays: [],
};

/** Whether each holiday and extra working day is worked, by its day counted from 1970. */
const exceptionsIn = memoised(
  ({ holidays, extraWorkdays }: WorkingDays) =>
    new Map([
      ...holidays.map((date) => [dayOf(date), false] as const),
      ...extraWorkdays.map((date) => [dayOf(date), true] as const),
    ]),
);

/** `day` is counted from 1 January 1970, as `dayOf` gives it. */
export function isWorkday(calendar: WorkingDays, day: number): boolean {
  return exceptionsIn(calendar).get(day) ?? isUsualWorkday(calendar, day);
}

/**
 * The working days in a span. A half day is 0.5, and nothing if that day is not worked anyway. The time that this takes
 * does not grow with the span.
 */
export function countWorkdays(calendar: WorkingDays, { from, to, fromHalf, toHalf }: DaySpan): number {
  const [first, last] = [dayOf(from, calendar.timeZone), dayOf(to, calendar.timeZone)];
  if (last < first) return 0;
  const weeks = Math.floor((last - first + 1) / 7);
  let count = weeks * new Set(calendar.weekdays).size;
  for (let day = first + weeks * 7; day <= last; day++) count += Number(isUsualWorkday(calendar, day));
  for (const [day, isWorked] of exceptionsIn(calendar)) {
    if (day >= first && day <= last) count += Number(isWorked) - Number(isUsualWorkday(calendar, day));
  }
  if (fromHalf && isWorkday(calendar, first)) count -= 0.5;
  if (toHalf && isWorkday(calendar, last)) count -= 0.5;
  return count;
}

function isUsualWorkday({ weekdays }: WorkingDays, day: number): boolean {
  // Day 0 was a Thursday. Adding 7 keeps the remainder positive for the days before it.
  return weekdays.includes((((day % 7) + 7 + 3) % 7) + 1);
}
