import fc from "fast-check";
import { expect, test } from "vitest";
import { draw } from "../../../tests/support/jeeflow/draw";
import { checkFlow, parseFlow } from "../definition/checks";
import { Refusal } from "../refusal";
import { importFlow, isJeeflow } from ".";

const seed = 20_270_101;
const words = (text) => fc.constantFrom(...text.split(" "));

const expression = fc
  .array(words("a #f_b #{ } 'x' '' 1 0.5 null true and not == > + - / ( ) ? : . submitType u_userId nrOfInstances"), {
    maxLength: 7,
  })
  .map((tokens) => tokens.join(" "));
const value = fc.oneof(
  { weight: 6, arbitrary: words("1 0 2 Y ALL applicant f_a a,b 2h 09:00 ONE_VOTE_VETO __proto__ a/b \0 \ud800 , #") },
  expression,
  fc.jsonValue({ maxDepth: 2 }),
);
const properties = fc.dictionary(
  words(
    "assignee assignmentHandler candidateUsers candidateGroups performType countersignType taskType field expr " +
      "countersignCompletionCondition expireTime reminderTime reminderRepeat autoExecute callback reapplyMode " +
      "actionBtns allowAddSign addSignMaxRounds clazz args val version processName handleClass preInterceptors",
  ),
  value,
  { maxKeys: 3 },
);
const top = fc.dictionary(
  words("name displayName type expireTime nodes edges __schema__ selectUserOnInitiate postInterceptors"),
  fc.oneof(value, fc.record({ columns: fc.array(fc.dictionary(words("fieldName component ext options"), value)) })),
  { maxKeys: 1 },
);
const id = words("apply a b c d decision decision2 fork fork2 join join2 custom subProcess end end2 x/y");
const path = fc.array(id, { minLength: 2, maxLength: 5 }).map((ids) => ids.join(" "));

function importOrRefuse(content) {
  isJeeflow(content);
  try {
    return importFlow(content, { isPerson: () => false });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

test("any file is refused with a reason, or gives a flow in Assent's format", () => {
  const branch = fc.tuple(id, expression).map(([to, condition]) => `decision ${to} if ${condition}`);
  const flows = fc
    .tuple(fc.array(fc.oneof(path, branch), { maxLength: 4 }), fc.dictionary(id, properties, { maxKeys: 4 }), top)
    .map(([paths, settings, others]) => draw(["start apply a decision custom end", ...paths], settings, others));

  const samples = fc.sample(fc.oneof({ weight: 9, arbitrary: flows }, fc.jsonValue()), { seed, numRuns: 2_500 });
  const results = samples.map(importOrRefuse).filter(Boolean);

  for (const { flow } of results) parseFlow(flow);
  expect(results.length).toBeGreaterThan(400);
  expect(results.length).toBeLessThan(samples.length);
});

test("any drawing without loops is repaired into one that can be published", () => {
  const order = ["apply", "a", "fork", "b", "decision", "c", "join", "fork2", "d", "e", "join2", "f", "end", "end2"];
  const edge = fc
    .subarray(order, { minLength: 2, maxLength: 2 })
    .map(([from, to]) => (from === "decision" ? `${from} ${to} if ${to}` : `${from} ${to}`));

  fc.assert(
    fc.property(fc.array(edge, { minLength: 10, maxLength: 30, size: "max" }), (edges) => {
      // A decision may not choose between a branch that ends and one that stops short.
      const ends = edges.filter((each) => each.startsWith("decision")).map((each) => `${each.split(" ")[1]} end`);
      const { flow } = importFlow(draw(["start apply a", ...edges, ...ends]));

      expect(checkFlow(parseFlow(flow))).toEqual([]);
    }),
    { seed, numRuns: 300 },
  );
});

test("the differences are the same in Chinese, with no English sentence left", () => {
  const flow = draw(["start apply a decision", "decision b if amount > 5", "a c"], { a: { performType: 1, odd: 1 } });
  const [english, chinese] = ["en", "zh-CN"].map((locale) => importFlow(flow, { locale }).differences);

  expect(chinese.map(({ code, node }) => [code, node])).toEqual(english.map(({ code, node }) => [code, node]));
  expect(chinese).toContainEqual({ code: "NO_EFFECT", node: "a", message: "节点“a”：设置“odd”不起作用。" });
  expect(chinese.filter(({ message }) => /[a-z] [a-z]/.test(message))).toEqual([]);
});
