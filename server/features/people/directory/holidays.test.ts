import { describe, expect, test } from "vitest";
import { readHolidays } from "./holidays";

const now = Date.UTC(2027, 0, 4);
const event = (name, ...lines) => ["BEGIN:VEVENT", `SUMMARY:${name}`, ...lines, "END:VEVENT"].join("\r\n");
const on = (from, to) => `DTSTART;VALUE=DATE:${from}${to ? `\r\nDTEND;VALUE=DATE:${to}` : ""}`;
const calendar = (...events) => ["BEGIN:VCALENDAR", "VERSION:2.0", ...events, "END:VCALENDAR", ""].join("\r\n");
const readFile = (file, options) => readHolidays(Buffer.from(file), { now, timeZone: "Asia/Shanghai", ...options });
const read = (...events) => readFile(calendar(...events));

describe("the days of an event", () => {
  test.each([
    ["one day", on("20270326", "20270327"), ["2027-03-26"]],
    ["no end", on("20270326"), ["2027-03-26"]],
    ["an end on its start", on("20270326", "20270326"), ["2027-03-26"]],
    ["several days", on("20271231", "20280103"), ["2027-12-31", "2028-01-01", "2028-01-02"]],
    ["a duration", `${on("20270326")}\r\nDURATION:P2D`, ["2027-03-26", "2027-03-27"]],
    ["dates that are not marked as such", "DTSTART:20270326\r\nDTEND:20270327", ["2027-03-26"]],
    [
      "midnight to midnight",
      "DTSTART;TZID=Europe/London:20270326T000000\r\nDTEND;TZID=Europe/London:20270327T000000",
      ["2027-03-26"],
    ],
    ["midnight to 23:59", "DTSTART:20270326T000000\r\nDTEND:20270326T235900", ["2027-03-26"]],
    ["a local day written in UTC", "DTSTART:20270325T160000Z\r\nDTEND:20270326T160000Z", ["2027-03-26"]],
    ["a day in UTC", "DTSTART:20270326T000000Z\r\nDTEND:20270327T000000Z", ["2027-03-26"]],
    ["a day in UTC that ends at 23:59", "DTSTART:20270326T000000Z\r\nDTEND:20270326T235959Z", ["2027-03-26"]],
    ["an hour", "DTSTART:20270326T090000\r\nDTEND:20270326T100000", []],
    ["cancelled", `${on("20270326")}\r\nSTATUS:CANCELLED`, []],
    ["further dates", `${on("20270326")}\r\nRDATE;VALUE=DATE:20280414`, ["2027-03-26", "2028-04-14"]],
  ])("%s", (_, lines, dates) => {
    expect(read(event("Holiday", lines)).holidays).toEqual(dates);
  });

  test("a repeating event is read from last year to five years ahead, with its exceptions", () => {
    const { holidays, years } = read(
      event("Spring", "UID:1", on("19990531"), "RRULE:FREQ=YEARLY;BYMONTH=5;BYDAY=-1MO", "EXDATE;VALUE=DATE:20280529"),
      event("Spring, moved", "UID:1", "RECURRENCE-ID;VALUE=DATE:20290528", on("20290607")),
      event("Jubilee", on("20220603")),
    );
    expect(holidays).toEqual(["2026-05-25", "2027-05-31", "2029-06-07", "2030-05-27", "2031-05-26", "2032-05-31"]);
    expect(years).toEqual({ from: 2026, to: 2032, eventsLeftOut: 1 });
  });
});

describe("days that are worked", () => {
  test.each(["春节 补班 第1天/共2天", "春节（班）", "上班(补春节假期)", "補行上班日", "春节调休", "Make-up workday"])(
    "%s",
    (name) => {
      expect(read(event(name, on("20270220")))).toMatchObject({ holidays: [], extraWorkdays: ["2027-02-20"] });
    },
  );

  test("one that has office hours", () => {
    const makeUp = event("补班", "DTSTART:20270220T090000", "DTEND:20270220T180000");
    expect(read(makeUp).extraWorkdays).toEqual(["2027-02-20"]);
  });

  test.each(["春节调休", "春节 不上班", "Non-working day"])("%s on a weekday is a day off", (name) => {
    expect(read(event(name, on("20270208"))).holidays).toEqual(["2027-02-08"]);
  });

  test("an observance is no day off, nor is an unmarked event in a feed that marks its days off", () => {
    const marked = read(event("春节（休）", on("20270208")), event("雨水", on("20270219")));
    const described = read(
      event("Easter", on("20270329")),
      event("Halloween", on("20271031"), "DESCRIPTION:Observance"),
    );
    for (const { events } of [marked, described]) expect(events.map(({ kind }) => kind)).toEqual(["holiday", "other"]);
  });
});

describe("a file as it was saved", () => {
  const file = calendar(event("春节（班）", on("20270220")));
  const bytes = Buffer.from(file);
  const within = bytes.indexOf("班") + 1;

  test.each(
    Object.entries({
      "with a byte order mark and LF": `\uFEFF\n${file.replaceAll("\r", "")}`,
      "with spaces at the ends of its lines": file.replaceAll("\r", "  \r"),
      "in UTF-16": Buffer.from(`\uFEFF${file}`, "utf16le"),
      "folded within a character": Buffer.concat([
        bytes.subarray(0, within),
        Buffer.from("\r\n "),
        bytes.subarray(within),
      ]),
      "after another calendar": calendar() + file,
    }),
  )("%s", (_, saved) => {
    expect(readFile(saved).events).toEqual([{ name: "春节（班）", kind: "workday", dates: ["2027-02-20"] }]);
  });

  test.each([
    ["Name,Date", "not an iCalendar"],
    [calendar(), "no events"],
    [file.slice(0, -30), "not a valid iCalendar"],
    [calendar(event("Lost")), '"Lost" has no start'],
    [calendar(event("Odd", on("20270230"))), '"Odd" has a date that does not exist'],
    [calendar(event("Never", on("20270101"), "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30")), "too often, or never"],
    [Buffer.from([0xb4, 0xba]), "Name its encoding"],
  ])("one that cannot be read says why (%#)", (saved, message) => {
    expect(() => readFile(saved)).toThrow(message);
  });
});
