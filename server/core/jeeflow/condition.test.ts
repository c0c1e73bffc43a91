import { expect, test } from "vitest";
import { draw, imported } from "../../../tests/support/jeeflow/draw";
import { compileExpression } from "../definition/expression";

const deciding = (condition, top = {}) =>
  imported(draw(["start apply decision end", `decision boss if ${condition}`, "boss end"], {}, top));
const fieldsOf = ({ flow }) => flow.form.map(({ key, type, required }) => `${key} ${type}${required ? "!" : ""}`);
// Written this way, the linter does not take it for a misplaced template.
const braced = (text) => `\${${text}}`;

test.each([
  ["amount>1000", "form.amount > 1000", "amount number"],
  ["#f_amount >= 1.50 && amount < 9", "form.amount >= 1.50 && form.amount < 9", "amount number"],
  [`${braced("amount")} > 5`, "form.amount > 5", "amount number"],
  [braced("amount > 5"), "form.amount > 5", "amount number"],
  ["#variable.amount gt 0100L", "form.amount > 100", "amount number"],
  ["amount > '1000'", 'form.amount > "1000"', "amount number"],
  ["a AND NOT b or c == TRUE", "form.a && !form.b || form.c == true", "a yesNo,b yesNo,c yesNo"],
  ["(a or b) and not (n == 1)", "(form.a || form.b) && !(form.n == 1)", "a yesNo,b yesNo,n number"],
  ["(a + b) * -c > a - (b - 1)", "(form.a + form.b) * -form.c > form.a - (form.b - 1)", "a number,b number,c number"],
  ["kind == 'R and D #1 or f_x'", 'form.kind == "R and D #1 or f_x"', "kind text"],
  [`kind != 'it''s "\\n"'`, String.raw`!(form.kind == "it's \"\\n\"")`, "kind text"],
  ["'sick'.equals(#类型)", '"sick" == form.类型', "类型 text"],
  ["note == '' || null != note", "form.note == null || form.note != null", "note text"],
  ["class == 'A' && #not", 'form.class == "A" && form.not', "class text,not yesNo"],
  ["constructor > 1", "form.constructor_2 > 1", "constructor_2 number"],
  ["day >= '2027-01-01'", 'form.day >= "2027-01-01"', "day text"],
  ["u_deptName == 'Sales' && u_userId != 'ann'", 'starter.department == "Sales" && !(starter.username == "ann")', ""],
])("%s", (condition, translated, fields) => {
  const result = deciding(condition);

  expect(result.edges).toContain(`decision boss if ${translated}`);
  expect(fieldsOf(result).join()).toBe(fields);
  expect(() => compileExpression(translated, result.flow.form, { gives: "yesNo" })).not.toThrow();
});

test.each([
  "amount >",
  "amount = 5",
  "amount 5",
  "(amount > 5",
  "kind == 'open",
  "T(java.lang.Runtime).getRuntime()",
  "list[0] > 1",
  "order.total > 1",
  "submitType + 1 > 2",
  "a / b / c /",
])("%s is refused at its decision", (condition) => {
  expect(() => deciding(condition)).toThrow(
    expect.objectContaining({
      details: {
        node: "decision",
        wording: { en: expect.any(String), "zh-CN": expect.stringMatching(/^节点“decision”无法导入：.+。$/) },
      },
    }),
  );
});

test("a value is required where its decision has no default edge", () => {
  const paths = ["start apply decision", "decision end if days > 3 && tf_ok", "decision end if note == null"];

  expect(fieldsOf(imported(draw(paths)))).toEqual(["days number!", "tf_ok yesNo", "note text"]);
});

test("a schema's text field becomes a number if the flow does sums with it, and not for equality", () => {
  const result = deciding("days > 3 && code == 1", { __schema__: { fields: [{ key: "days" }, { key: "code" }] } });

  expect(fieldsOf(result)).toEqual(["days number", "code text"]);
  expect(result.said).toContain('"days" is of type number');
});

test("a field of approvers equals each person in it", () => {
  const flow = draw(["start apply f_peer decision end", "decision end if f_peer != 'ann'"]);

  expect(imported(flow).edges).toContain('decision end if !form.peer.includes("ann")');
});

test("a custom node's result variable reads that step", () => {
  const flow = draw(["start apply custom decision end", "decision end if score.total > 5"], {
    custom: { clazz: "acme.Score", args: "f_amount, u_userId", val: "score" },
  });
  const result = imported(flow);

  expect(result.node("custom")).toMatchObject({
    handler: "acme.Score",
    input: { f_amount: "form.amount", u_userId: "starter.username" },
  });
  expect(result.edges).toContain('decision end if steps["custom"].total > 5');
  expect(fieldsOf(result)).toEqual(["amount text"]);
});

test("a decision's own expression counts only when it gives a node's id", () => {
  const withExpr = (expr) => imported(draw(["start apply decision boss end", "decision end"], { decision: { expr } }));

  expect(withExpr("days > 3 ? 'boss' : 'end'").edges.slice(1, 3)).toEqual([
    'decision boss if (form.days > 3 ? "boss" : "end") == "boss"',
    'decision end if (form.days > 3 ? "boss" : "end") == "end"',
  ]);
  expect(() => withExpr("days > 3")).toThrow("would be ignored");
});

test("a handler chooses among edges without conditions", () => {
  const decision = { handleClass: "acme.Route" };
  const handlerOf = (...paths) => imported(draw(["start apply decision", ...paths], { decision })).node("decision");

  expect(handlerOf("decision end", "decision end2").handler).toBe("acme.Route");
  expect(handlerOf("decision end if a", "decision end2 if b").handler).toBeUndefined();
});
