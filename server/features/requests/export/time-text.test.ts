import { expect, test } from "vitest";
import { timeTextIn } from "./time-text";

test("times are right on either side of a change of the clocks", () => {
  const moments = ["2027-03-27T12:00:00Z", "2027-03-28T00:59:59Z", "2027-03-28T01:00:00Z", "2027-03-29T12:00:00Z"];

  expect(moments.map(timeTextIn("Europe/Berlin"))).toEqual([
    "2027-03-27 13:00:00",
    "2027-03-28 01:59:59",
    "2027-03-28 03:00:00",
    "2027-03-29 14:00:00",
  ]);
});
