import fc from "fast-check";
import { expect, test } from "vitest";
import { compileExpression } from "./expression";
import { keyFrom } from "./field-key";
import { fieldKey } from "./primitives";

test.each([
  ["Cost centre", "costCentre"],
  ["报销金额（元）", "报销金额元"],
  ["Größe in m²", "größeInM2"],
  ["2nd approver", "_2ndApprover"],
  ["?!", "field"],
  ["Amount", "amount3"],
  ["Constructor", "constructor2"],
])("the label %s gives the key %s", (label, key) => {
  expect(keyFrom(label, ["amount", "amount2"])).toBe(key);
});

test("any label gives a key that the format takes and an expression can read", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 200, size: "max" }), (label) => {
      const key = fieldKey.parse(keyFrom(label, []));
      expect(compileExpression(`form.${key}`, [{ key, label, type: "text" }]).reads.fields).toEqual([key]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
