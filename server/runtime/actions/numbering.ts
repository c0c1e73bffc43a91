import { DateTime } from "luxon";
import { numberAt, seriesOf } from "../../core/definition/number-pattern";
import type { Directory } from "../../core/engine/world";
import { mostLostIn } from "../../db/store/lineage";
import { addIssue, firstFreeCount, hasIssue, type Issue, readCounter } from "../../db/store/number-series";
import { lockNamed } from "../transaction/named-locks";
import type { RequestHooks } from "../transaction/request-hooks";
import { flush, type UnitOfWork } from "../transaction/unit-of-work";

// A series is locked from the moment that its counter is read until the commit, and the counter is written together with
// the request. So numbers follow the order of the commits, and a start that is refused or rolled back leaves no gap.

/** Writes the counter with the request, and so before an extension can start another in the same transaction. */
export const numberHooks: RequestHooks = {
  onAction({ pending }, { request: { issue }, before }) {
    if (issue && !before) addIssue(pending, issue);
  },
};

/** Locks the series that these patterns count in today. */
export function lockSeries(unit: UnitOfWork, patterns: readonly string[], directory: Directory): void {
  const names = patterns.map((pattern) => seriesOf(pattern, companyDate(unit.now, directory)));
  lockNamed(unit, "series", names);
}

/** The number that a pattern gives next. It changes nothing: the number is taken when its `Issue` is written. */
export async function nextNumber(
  unit: UnitOfWork,
  pattern: string,
  directory: Directory,
): Promise<{ number: string; issue: Issue }> {
  const today = companyDate(unit.now, directory);
  const series = seriesOf(pattern, today);
  if (hasIssue(unit.pending, series)) await flush(unit);
  const counter = await readCounter(unit.pg, series, pattern);
  const { highest, restores, unknownSeconds } = counter;
  const last = counter.last ?? 0;

  // A series whose year began after the restore cannot have lost anything.
  const mayHaveBegun = (): boolean =>
    counter.last !== null || seriesOf(pattern, companyDate(Date.parse(counter.restoredAt), directory)) === series;
  const issue: Issue = { series, restores, count: last + 1, skippedAfter: counter.skippedAfter };
  if (unknownSeconds !== null && mayHaveBegun()) {
    issue.count = Math.max(last, highest) + mostLostIn(unknownSeconds) + 1;
    issue.skippedAfter ??= last;
  } else if (last < highest) issue.count = await firstFreeCount(unit.pg, series, issue.count);
  return { number: numberAt(pattern, today, issue.count), issue };
}

/** A series changes its year at the same moment for everyone, whatever their own calendar. */
export function companyDate(moment: number, { calendar }: Directory): string {
  return DateTime.fromMillis(moment, { zone: calendar.timeZone }).toISODate() as string;
}
