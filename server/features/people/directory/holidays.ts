import { runInNewContext } from "node:vm";
import ICAL from "ical.js";
import { DateTime } from "luxon";
import { isDate } from "../../../core/definition/dates";
import { Refusal } from "../../../core/refusal";
import { decodeText, type Encoding } from "../../../core/text-file";
import { refusal as fileRefusal } from "../../spreadsheets/refusals";
import { refusal } from "./refusals";

export interface HolidayEvent {
  name: string;
  /** What the file seems to mean by it. `other` is an event on which people work as usual, such as Valentine's Day. */
  kind: "holiday" | "workday" | "other";
  dates: string[];
}

export interface Holidays {
  /** In order of date. Each occurrence of a repeating event is listed. */
  events: HolidayEvent[];
  /** The dates to add to a calendar if every `kind` is right. */
  holidays: string[];
  extraWorkdays: string[];
  /** The years that were read, and how many events lie outside them. */
  years: { from: number; to: number; eventsLeftOut: number };
}

interface Reading {
  now: number;
  /** Where an event that is given in UTC is placed. */
  timeZone: string;
  encoding?: Encoding;
}

interface Occurrence {
  item: ICAL.Event;
  startDate: ICAL.Time;
  endDate: ICAL.Time;
}

const limits = { bytes: 5_000_000, dates: 10_000, ms: 2_000, yearsBack: 1, yearsAhead: 5 };

// Chinese feeds list the weekend days that are worked to make up for a holiday among the holidays themselves.
const workMark =
  /[补補]班|(?<![不停])上班|[(（[【]班[)）\]】]|^班\s|\s班$|make-?up work|(?<!non-?\s?)work(ing)?[ -]?day/i;
const restMark = /[(（[【]休[)）\]】]|^休\s|\s休$/;
/** Feeds use this word for both halves of a swap, so the weekday has to tell which one is meant. */
const swapMark = /[调調]休/;
/** How Google's feeds describe a day that is no public holiday. */
const observance = /^(observance|节假日|節慶假日)/i;

/** Reads the days off and the make-up working days in an iCalendar file. It saves nothing. */
export function readHolidays(file: Buffer, { now, timeZone, encoding }: Reading): Holidays {
  if (file.length > limits.bytes) throw unreadable("size", "The file is larger than 5 MB.");
  // Lines are folded by bytes, which may split a character. So they are joined before they are decoded.
  const unfolded = Buffer.from(file.toString("latin1").replace(/\r?\n[ \t]/g, ""), "latin1");
  const text = decodeText(unfolded, encoding);
  if (text === undefined) throw fileRefusal("ENCODING_NEEDED", "The file is not UTF-8 text. Name its encoding.");

  const { year } = DateTime.fromMillis(now, { zone: timeZone });
  const years = { from: year - limits.yearsBack, to: year + limits.yearsAhead, eventsLeftOut: 0 };
  const events = withinLimits(() => eventsIn(text, years, timeZone));
  events.sort((one, other) => String(one.dates[0]).localeCompare(String(other.dates[0])));
  const datesOf = (kind: HolidayEvent["kind"]): string[] =>
    [...new Set(events.flatMap((event) => (event.kind === kind ? event.dates : [])))].sort();
  return { events, holidays: datesOf("holiday"), extraWorkdays: datesOf("workday"), years };
}

/** The library searches for ever for a repetition that cannot occur, such as 30 February, so the time is limited. */
function withinLimits<Result>(read: () => Result): Result {
  try {
    return runInNewContext("read()", { read }, { timeout: limits.ms });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") throw unreadable("repeats", "An event repeats too often, or never.");
    throw unreadable("format", `This is not a valid iCalendar (.ics) file: ${message.slice(0, 200)}`);
  }
}

function eventsIn(text: string, years: Holidays["years"], timeZone: string): HolidayEvent[] {
  const components = componentsIn(text);
  const marksRest = components.some((component) => isMarkedAsRest(new ICAL.Event(component, { exceptions: [] })));
  const replacements = components.filter((component) => component.hasProperty("recurrence-id"));
  const repeating = new Set(components.filter(repeats).map((component) => component.getFirstPropertyValue("uid")));

  const events: HolidayEvent[] = [];
  let room = limits.dates;
  for (const component of components) {
    const uid = component.getFirstPropertyValue("uid");
    if (component.hasProperty("recurrence-id") && repeating.has(uid)) continue;
    const exceptions = repeats(component)
      ? replacements.filter((each) => each.getFirstPropertyValue("uid") === uid)
      : [];
    const event = new ICAL.Event(component, { exceptions });
    const count = events.length;
    for (const occurrence of occurrencesOf(event, years)) {
      const { item } = occurrence;
      if (String(item.component.getFirstPropertyValue("status")).toUpperCase() === "CANCELLED") continue;
      const { dates, isWholeDays } = daysOf(occurrence, years, timeZone);
      room -= dates.length;
      if (room < 0) throw unreadable("repeats", `The file covers more than ${limits.dates} days.`);
      if (dates.length === 0) continue;
      const mayBeHoliday = isWholeDays && (!marksRest || isMarkedAsRest(item));
      events.push({ name: (item.summary ?? "").trim().slice(0, 200), kind: kindOf(item, dates, mayBeHoliday), dates });
    }
    if (events.length === count) years.eventsLeftOut++;
  }
  return events;
}

function componentsIn(text: string): ICAL.Component[] {
  const source = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\r\n");
  if (!/^BEGIN:VCALENDAR/i.test(source)) throw unreadable("format", "This is not an iCalendar (.ics) file.");
  // Some feeds leave out VALUE=DATE, and the library would then look for a time.
  const parsed = ICAL.parse(
    source.replace(/^(DTSTART|DTEND|RECURRENCE-ID|EXDATE):(?=\d{8}(,|\s*$))/gim, "$1;VALUE=DATE:"),
  );
  const calendars = typeof parsed[0] === "string" ? [parsed] : parsed;
  const events = calendars.flatMap((calendar: unknown[]) => new ICAL.Component(calendar).getAllSubcomponents("vevent"));
  if (events.length === 0) throw unreadable("empty", "The file holds no events.");
  return events;
}

function repeats(component: ICAL.Component): boolean {
  return component.hasProperty("rrule") || component.hasProperty("rdate");
}

function* occurrencesOf(event: ICAL.Event, { to }: Holidays["years"]): Iterable<Occurrence> {
  const { component, summary } = event;
  const written = component.getFirstProperty("dtstart")?.toJSON()[3];
  if (!written) throw unreadable("format", `The event "${summary}" has no start.`);
  // The library would take 30 February for 2 March.
  if (!isDate(written.slice(0, 10)))
    throw unreadable("format", `The event "${summary}" has a date that does not exist.`);
  const { startDate, endDate } = event;
  // With only RDATE, the library leaves out the first occurrence, which RFC 5545 counts.
  if (!component.hasProperty("rrule")) yield { item: event, startDate, endDate };
  if (!repeats(component)) return;
  const iterator = event.iterator();
  for (let next = iterator.next(); next && next.year <= to; next = iterator.next()) {
    if (component.hasProperty("rrule") || next.compare(startDate) !== 0) yield event.getOccurrenceDetails(next);
  }
}

/** An event's end is exclusive. One that ends where it starts, as some feeds write it, covers that day. */
function daysOf(
  { startDate, endDate }: Occurrence,
  years: Holidays["years"],
  timeZone: string,
): { dates: string[]; isWholeDays: boolean } {
  // A feed that writes a whole day from midnight UTC means that date, and not that moment.
  const zone = startDate.hour === 0 && startDate.minute === 0 ? "UTC" : timeZone;
  const [start, end] = [wallTime(startDate, zone), wallTime(endDate, zone)];
  const last = DateTime.min(DateTime.max(end.minus({ seconds: 1 }), start), DateTime.utc(years.to, 12, 31));
  const dates: string[] = [];
  for (
    let day = DateTime.max(start, DateTime.utc(years.from)).startOf("day");
    day <= last;
    day = day.plus({ days: 1 })
  ) {
    dates.push(day.toISODate() ?? "");
  }
  return { dates, isWholeDays: startDate.isDate || end.diff(start).as("hours") >= 23 };
}

/** The time as a clock shows it, counted as if it were UTC. */
function wallTime(time: ICAL.Time, timeZone: string): DateTime {
  const written = DateTime.utc(time.year, time.month, time.day, time.hour, time.minute);
  const isUtc = !time.isDate && time.zone === ICAL.Timezone.utcTimezone;
  return isUtc ? written.setZone(timeZone).toUTC(0, { keepLocalTime: true }) : written;
}

function kindOf(event: ICAL.Event, dates: string[], mayBeHoliday: boolean): HolidayEvent["kind"] {
  const name = event.summary ?? "";
  if (specialDayOf(event) === "ALTERNATE-WORKDAY" || workMark.test(name)) return "workday";
  const isWeekend = dates.every((date) => DateTime.fromISO(date).weekday > 5);
  if (swapMark.test(name) && isWeekend && !isMarkedAsRest(event) && !name.includes("放假")) return "workday";
  return mayBeHoliday && !observance.test(event.description ?? "") ? "holiday" : "other";
}

/** In a feed that marks its days off, the unmarked events are festivals and solar terms, on which people work. */
function isMarkedAsRest(event: ICAL.Event): boolean {
  return specialDayOf(event) === "WORK-HOLIDAY" || restMark.test(event.summary ?? "");
}

function specialDayOf({ component }: ICAL.Event): unknown {
  return component.getFirstPropertyValue("x-apple-special-day");
}

function unreadable(cause: "size" | "format" | "empty" | "repeats", message: string): Error {
  return refusal("HOLIDAYS_UNREADABLE", message, { cause });
}
