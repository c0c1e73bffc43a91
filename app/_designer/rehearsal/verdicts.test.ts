import { expect, test } from "vitest";
import { verdictsOn } from "./verdicts";

const past = { compared: 3, changed: 0, partlyHidden: false, reroutes: [] };
const clean = { people: 5, capped: false, findings: [], untaken: [], matrices: [], past };

test.each([
  ["nothing found", {}, "nothingStuck good, nothingChanged good"],
  ["hidden fields", { past: { ...past, partlyHidden: true } }, "partlyHidden warn"],
  ["an unused branch", { untaken: [{}] }, "unusedBranches warn, nothingChanged neutral"],
  ["too many combinations", { capped: true }, "capped warn, nothingChanged neutral"],
  ["a skipped step", { findings: [{ kind: "empty" }] }, "nothingStuck neutral, nothingChanged neutral"],
  ["someone stuck", { findings: [{ kind: "stuck" }] }, "nothingChanged neutral"],
  ["a past request stuck", { past: { ...past, changed: 1, reroutes: [{ stuck: {} }] } }, ""],
  ["a gap in a matrix", { matrices: [{ kind: "noRow" }] }, "nothingChanged neutral"],
  ["an overlap in a matrix", { matrices: [{ kind: "overlap" }] }, "nothingStuck neutral, nothingChanged neutral"],
])("a report with %s", (_, report, expected) => {
  const verdicts = verdictsOn({ ...clean, ...report }).map((verdict) => verdict.join(" "));
  expect(verdicts.join(", ")).toBe(expected);
});
