import { expect, test } from "vitest";
import { withCondition } from "./branch-name";

test.each([
  ["Over 1,000", "form.total > 300", undefined],
  ["超过 1,000", "form.total > 10000", undefined],
  ["Over 1,000", "form.total < 1000", undefined],
  ["Over 1,000", undefined, undefined],
  ["Over 1,000", "form.total > 1000 && form.urgent", "Over 1,000"],
  ["Large claims", "form.total > 300", "Large claims"],
  ["Over 300", "form.total > 3", "Over 300"],
])("when the condition of %j becomes %j, its name is %j", (label, when, name) => {
  const edge = { from: "size", to: "cfo", label, when: "form.total > 1000" };
  expect(withCondition(edge, when)).toEqual({ from: "size", to: "cfo", label: name, when });
});
