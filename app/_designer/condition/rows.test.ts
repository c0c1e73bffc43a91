import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsOf, sourceOf } from "./rows";

test("an expression becomes rows in groups", () => {
  expect(rowsOf('form.amount > -1.5 && form.kind === "sick" || !form.urgent')).toMatchObject({
    join: "||",
    parts: [
      {
        join: "&&",
        parts: [
          { subject: "form.amount", operator: "above", value: "-1.5" },
          { subject: "form.kind", operator: "is", value: "sick" },
        ],
      },
      { subject: "form.urgent", operator: "no" },
    ],
  });
});

test.each([
  'form.code == "007" && form.count == 7',
  "form.a == null || form.b != null || form.c == false",
  '!starter.roles.includes("hr") && (form.a.startsWith("x") || steps["a-b"].approved) && (form.d)',
  "days(form.leave.from, form.leave.to) >= 3 && sum(form.lines.cost) <= 12345678901234567890.10",
])("%s is written back as it was", (source) => {
  expect(sourceOf(rowsOf(source))).toBe(source);
});

test.each([
  "form.a > form.b",
  "form.a + 1 > 2",
  "!(form.a > 1)",
  "form.a ?? form.b",
  "form.a > null",
  '!form.a.startsWith("x")',
  "form.a > 1; more",
  "form.a >",
  "true",
])("%s does not fit in rows", (source) => {
  expect(rowsOf(source)).toBeUndefined();
});

test("whatever is typed as a value stays that value", () => {
  const typed = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[-0-9."\\|&) ]{0,5}$/));
  const property = fc.property(typed, fc.boolean(), (value, quoted) => {
    const row = { subject: "form.a", operator: "is", value };
    expect(rowsOf(sourceOf({ join: "&&", parts: [{ ...row, quoted }] })).parts).toMatchObject([row]);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
