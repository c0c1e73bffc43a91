import { isDate } from "../definition/dates";
import { CellFault } from "./cell-fault";

export type DateOrder = "dayFirst" | "monthFirst";

/** A date, and its time if it has one, as ISO 8601 writes them. */
export interface Moment {
  date: string;
  /** With its offset, if it has one. */
  time?: string;
}

const months = "january february march april may june july august september october november december".split(" ");
const weekday = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(星期|周)[一二三四五六日天]\)?/i;
const clock = /[T, ]* ?(上午|下午)? ?(\d{1,2}):(\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;
const yearFirst = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号.]?$|^(\d{4})(\d\d)(\d\d)$/;
const yearLast = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
const dayThenName = /^(?<day>\d{1,2})(?:st|nd|rd|th|\.)?[- /]?(?<month>[a-z]{3,9})\.?[-, /]*(?<year>\d{4}|\d\d)$/i;
const nameThenDay = /^(?<month>[a-z]{3,9})\.?[- ](?<day>\d{1,2})(?:st|nd|rd|th)?[-, ]+(?<year>\d{4}|\d\d)$/i;

/** The order that a date proves: `31/01/2027` has the day first, but `01/02/2027` proves nothing. */
export function dateOrderIn(text: string): DateOrder | undefined {
  const [, first, , second] = yearLast.exec(split(text).day) ?? [];
  if (Number(first) > 12 === Number(second) > 12) return undefined;
  return Number(first) > 12 ? "dayFirst" : "monthFirst";
}

/** `undefined` if the text is not a date. `order` settles only what the text leaves open. */
export function readMoment(text: string, order?: DateOrder): Moment | CellFault | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return isDate(text) ? { date: text } : undefined;
  if (/^\d{5}([.,]\d+)?$/.test(text)) return fromSerial(Number(text.replace(",", ".")));
  const { day, time } = split(text);
  const [date, other = date] = datesIn(day, order).filter(isDate);
  if (date !== other) return new CellFault("ambiguousDate", { one: `${date}`, other: `${other}` });
  return date === undefined ? undefined : { date, time };
}

/** A spreadsheet counts days from 30 December 1899, and shows that count in a cell that has lost its format. */
function fromSerial(days: number): Moment {
  const iso = new Date(Date.UTC(1899, 11, 30) + Math.round(days * 86_400) * 1_000).toISOString();
  return { date: iso.slice(0, 10), time: iso.slice(11, 19) };
}

function split(cell: string): { day: string; time?: string } {
  const text = cell.slice(0, 100).normalize("NFKC").replace(weekday, "");
  const found = clock.exec(text);
  if (!found) return { day: text };
  const [, chinese, hours, minutes, seconds = ":00", english, offset = ""] = found;
  const half = (chinese ?? english)?.toLowerCase();
  const hour = half ? (Number(hours) % 12) + (half === "pm" || half === "下午" ? 12 : 0) : Number(hours);
  const zone = /^[a-z]/i.test(offset) ? "Z" : offset.replace(/(?<=\d\d)(?=\d\d)/, ":");
  return { day: text.slice(0, found.index), time: `${twoDigits(hour)}:${minutes}${seconds}${zone}` };
}

/** The dates that a text may mean. Some of them may not exist. */
function datesIn(text: string, order?: DateOrder): string[] {
  const inOrder = yearFirst.exec(text)?.slice(1).filter(Boolean);
  if (inOrder) return [dateOf(inOrder[0], inOrder[1], inOrder[2])];

  const named = (dayThenName.exec(text) ?? nameThenDay.exec(text))?.groups;
  if (named) {
    const month = months.findIndex((name) => name.startsWith(`${named.month}`.toLowerCase())) + 1;
    return [dateOf(named.year, month, named.day)];
  }

  const [, first, separator, second, year] = yearLast.exec(text) ?? [];
  if (!year) return [];
  const readings = { dayFirst: dateOf(year, second, first), monthFirst: dateOf(year, first, second) };
  // Wherever dates are written with points, the day comes first.
  const settled = order ?? (separator === "." ? "dayFirst" : undefined);
  return settled && isDate(readings[settled]) ? [readings[settled]] : Object.values(readings);
}

/** A year of two digits lies between 1950 and 2049. */
function dateOf(year = "", month: string | number = "", day = ""): string {
  const century = year.length > 2 ? "" : Number(year) < 50 ? "20" : "19";
  return `${century}${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

function twoDigits(number: string | number): string {
  return `${number}`.padStart(2, "0");
}
