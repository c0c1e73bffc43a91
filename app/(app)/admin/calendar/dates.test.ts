import { expect, test } from "vitest";
import { readDates } from "./dates";

test("days are read however they are spelled, as long as the year comes first", () => {
  expect(readDates("2030-01-31\r\n2030/2/1， 2030年10月1日;\n")).toEqual({
    dates: ["2030-01-31", "2030-02-01", "2030-10-01"],
  });
});

test.each(["01/02/2030", "2030-02-30", "Easter"])("%s is named as unread", (entry) => {
  expect(readDates(`2030-01-01\n${entry}`).unread).toBe(entry);
});
