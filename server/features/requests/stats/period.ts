import { DateTime, Interval } from "luxon";
import { refusal } from "../../../runtime/refusals";

export const granularities = ["hour", "day", "week", "month"] as const;

export type Granularity = (typeof granularities)[number];

/** `end` is exclusive. Both are in the reader's time zone. */
export interface Period {
  start: DateTime;
  end: DateTime;
}

const maxBuckets = 1_000;

/** A date means that whole day in `zone`. A missing bound leaves that side open. */
export function periodOf(
  { from = "1970-01-01", to = "2999-12-31" }: { from?: string; to?: string },
  zone: string,
): Period {
  const start = DateTime.fromISO(from, { zone });
  const last = DateTime.fromISO(to, { zone });
  // `startOf` matters where summer time begins at midnight: that day starts at 01:00, but the next at 00:00.
  const end = to.includes("T") ? last : last.plus({ days: 1 }).startOf("day");
  if (end <= start) throw refusal("INVALID_INPUT", "The period must end after it begins.");
  return { start, end };
}

/** When each hour, day, week from Monday or month of the period begins. A day need not have 24 hours. */
export function bucketStarts({ start, end }: Period, unit: Granularity): DateTime[] {
  const first = start.startOf(unit);
  if (Interval.fromDateTimes(first, end).length(unit) > maxBuckets) {
    throw refusal("INVALID_INPUT", `A trend covers at most ${maxBuckets} ${unit}s. Choose a longer granularity.`);
  }
  const starts: DateTime[] = [];
  for (let next = first; next < end; next = first.plus({ [unit]: starts.length }).startOf(unit)) starts.push(next);
  return starts;
}
