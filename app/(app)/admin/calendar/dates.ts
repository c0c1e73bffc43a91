import { DateTime } from "luxon";

export const dateLists = ["holidays", "extraWorkdays"] as const;

export type Dates = Record<(typeof dateLists)[number], string[]>;

/** Both lists with the new dates added, once each and in order. */
export function withDates(present: Dates, added: Dates): Dates {
  const joined = (key: keyof Dates): string[] => [...new Set([...present[key], ...added[key]])].sort();
  return { holidays: joined("holidays"), extraWorkdays: joined("extraWorkdays") };
}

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
