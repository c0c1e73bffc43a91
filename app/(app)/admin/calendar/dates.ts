import { DateTime } from "luxon";

/**
 * Parses a list of dates, and names the first entry that is not one. Only year-first dates, being unambiguous, pass.
 */
export function readDates(text: string): { dates: string[]; unread?: string } {
  const entries = text.split(/[\s,;，；、]+/).filter(Boolean);
  const dates = entries.map((entry) => {
    const [, year, month, day] = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(entry.normalize("NFKC")) ?? [];
    return DateTime.fromFormat(`${year}-${month}-${day}`, "y-M-d").toISODate();
  });
  return { dates: dates.filter((date) => date !== null), unread: entries[dates.indexOf(null)] };
}
