import fc from "fast-check";
import { expect, test } from "vitest";
import { readAmount } from "./read-amount";

test.each([
  ["1,200.50", "en", 2, ["1200.50"]],
  ["1.200,50", "en", 2, ["1200.50"]],
  ["12,50", "en", 2, ["12.50"]],
  ["１，２００。５", "zh-CN", 2, ["1200.5"]],
  [" -1 200,5 ", "en", 2, ["-1200.5"]],
  ["1,20,000", "en", 2, ["120000"]],
  [".5", "en", 2, ["0.5"]],
  ["007.", "en", 2, ["7"]],
  ["0,125", "en", undefined, ["0.125"]],
  ["1,200", "en", 2, ["1200"]],
  ["1,200", "en", undefined, ["1200"]],
  ["1.200", "en", undefined, ["1.200"]],
  ["1.200", "en", 3, ["1.200"]],
  ["1.200", "en", 2, ["1200", "1.200"]],
  ["1,200", "en", 3, ["1200", "1.200"]],
  ["1,200", "en de", undefined, ["1200", "1.200"]],
  ["1.200", "en de", undefined, ["1200", "1.200"]],
  ["1,2,3", "en", 2, []],
  ["1,20.5", "en", 2, []],
  ["12 50", "en", 2, []],
  ["1e3", "en", 2, []],
  ["-", "en", 2, []],
])("%j in %s, with %s digits, means %j", (typed, locales, digits, meanings) => {
  expect(readAmount(typed, { locales: locales.split(" "), digits })).toEqual(meanings);
});

test("an amount as its writer's country shows it is never read as another without asking", () => {
  const locales = fc.constantFrom("en", "zh-CN", "de", "fr", "de-CH", "en-IN", "id");
  const property = fc.property(locales, fc.integer(), fc.constantFrom(1, 100, 1_000), (locale, units, scale) => {
    const amount = (units % 10_000_000) / scale || 0;
    const meanings = readAmount(amount.toLocaleString(locale), { locales: ["en", locale] });
    expect(meanings.map(Number)).toContain(amount);
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});
