import { describe, expect, test } from "vitest";
import { by, flow } from "../../../../tests/support/engine/flows";
import { graphOf, scenario } from "../../../../tests/support/engine/scenario";
import { checkFlow, parseFlow } from "../../definition/checks";
import { ruleGaps } from "../form/rule-gaps";
import { rulesForScreen } from "../form/rules";
import { offersTo } from "../offers";

const number = (key, rest = {}) => ({ key, label: key, type: "number", ...rest });
const form = [number("asked"), number("cap"), number("granted"), { key: "note", label: "Note", type: "text" }];
const withinCap = { must: "form.asked <= form.cap", message: "Ask for no more than the cap.", field: "asked" };
const withinAsked = { must: "form.granted <= form.asked", message: "Grant no more than was asked.", field: "granted" };

const drafted = (rules, { start = {}, boss = {}, books = {}, ...rest } = {}) =>
  flow(
    { start: { type: "start", fields: start }, boss: by("lee", { fields: boss }), books: by("fay", { fields: books }) },
    "start > boss > books > end",
    { form, rules, ...rest },
  );
const errorsOf = (draft) => checkFlow(draft).flatMap(({ severity, message }) => (severity === "error" ? message : []));

function problemsOf(work) {
  try {
    work();
  } catch (error) {
    expect(error.reason).toBe("INVALID_FORM");
    return error.details.problems.map(({ path, message }) => `${path}: ${message}`);
  }
  return [];
}

describe("a rule", () => {
  test("refuses a start and a resubmission in the designer's words, at its field", () => {
    const request = scenario(drafted([withinCap]));
    expect(problemsOf(() => request.start("ann", { asked: 9, cap: 5 }))).toEqual([`asked: ${withinCap.message}`]);

    request.start("ann", { asked: 5, cap: 5 }).act("lee", "ReturnToStarter");
    expect(() => request.act("ann", "Resubmit", { form: { cap: 4 } })).toThrow(withinCap.message);
    expect(request.act("ann", "Resubmit", { form: { cap: 6 } }).state.round).toBe(2);
  });

  test.each(["Agree", "Reject", "ReturnToStarter"])("refuses an approver's edit that breaks it, with %s", (type) => {
    const request = scenario(drafted([withinCap], { boss: { cap: "edit" } })).start("ann", { asked: 5, cap: 5 });
    expect(() => request.act("lee", type, { form: { cap: 4 } })).toThrow(withinCap.message);
  });

  test("that is broken already stops only an approver who can edit what it is about, and never a refusal", () => {
    const rights = { boss: { note: "edit", cap: "edit" }, books: { asked: "edit" } };
    const request = scenario(drafted([], rights)).start("ann", { asked: 9, cap: 5 });
    request.graph = graphOf(drafted([withinCap], rights));

    request.agree("lee", { note: "Fine", cap: 6 });
    expect(() => request.agree("fay")).toThrow(withinCap.message);
    expect(request.act("fay", "Reject").state.status).toBe("rejected");
  });

  test("waits for a field that a later step fills in", () => {
    const draft = drafted([withinAsked], { start: { granted: "read" }, books: { granted: "edit" } });
    const request = scenario(draft).start("ann", { asked: 5 }).agree("lee");

    expect(() => request.agree("fay")).toThrow(withinAsked.message);
    expect(() => request.agree("fay", { granted: 6 })).toThrow(withinAsked.message);
    expect(request.agree("fay", { granted: 5 }).state.status).toBe("completed");
  });

  test("is neither checked nor sent at a step that hides one of its fields", () => {
    const hidden = { start: { granted: "hidden" }, books: { granted: "edit" } };
    const request = scenario(drafted([withinAsked], hidden)).start("ann", { asked: 5 });
    request.agree("lee").act("fay", "ReturnToStarter", { form: { granted: 4 } });
    const { graph } = request;
    expect(rulesForScreen(graph, graph.start, { closedTables: [], isNew: true })).toEqual([]);

    // Were this refused, Ann could find out what was granted by trying amounts.
    request.act("ann", "Resubmit", { form: { asked: 3 } }).agree("lee");
    expect(() => request.agree("fay")).toThrow(withinAsked.message);
  });

  test("about a column is checked for each line, and not where the column is not shown", () => {
    const columns = [number("cost"), number("guests", { showWhen: "row.cost > 10" })];
    const rules = [{ must: "row.cost <= 50 * row.guests", message: "At most 50 a head.", field: "lines.guests" }];
    const draft = drafted(rules, { form: [{ key: "lines", label: "Lines", type: "table", columns }] });
    const lines = [{ cost: 5 }, { cost: 120, guests: 2 }, { cost: 100, guests: 2 }];

    expect(problemsOf(() => scenario(draft).start("ann", { lines }))).toEqual(["lines.1.guests: At most 50 a head."]);
  });

  test("reads the starter, and says so if it cannot be worked out", () => {
    const rules = [{ must: 'starter.department == "Web" && 10 / form.cap > 1', message: "Web only." }];
    expect(problemsOf(() => scenario(drafted(rules)).start("cy", { cap: 1 }))).toEqual([": Web only."]);
    expect(() => scenario(drafted(rules)).start("ann", { cap: 0 })).toThrow(
      'The rule "Web only." cannot be worked out',
    );
  });
});

describe("publishing", () => {
  test.each([
    [{ must: "form.nothing > 1" }, "nothing"],
    [{ must: "form.asked + 1" }, "bad rule"],
    [{ must: "steps.boss.approved" }, "boss"],
    [{ must: "true", field: "nothing" }, "is not a field of the form"],
  ])("refuses the rule %o", (rule, words) => {
    expect(errorsOf(drafted([{ message: "No.", ...rule }])).join()).toContain(words);
  });

  test("refuses a rule that no step could check, and warns of a step that could break one unnoticed", () => {
    const gapsOf = (rights) => ruleGaps(graphOf(drafted([withinCap], rights))).map((gap) => [gap.severity, gap.node]);

    expect(gapsOf({ start: { cap: "hidden" } })).toEqual([["error", undefined]]);
    expect(gapsOf({ boss: { cap: "hidden", asked: "edit" } })).toEqual([["warning", "boss"]]);
    expect(gapsOf({ start: { cap: "hidden" }, books: { cap: "edit" } })).toEqual([]);
  });

  test.each(["PO-{YYYY}", "{000}-{000}", "PO {0000}", "PO-{DD}-{0000}"])("refuses the number %s", (pattern) => {
    expect(() => parseFlow({ ...drafted([]), number: pattern })).toThrow("A number has one counter");
  });

  test("refuses a step that writes a unique field", () => {
    const call = { type: "query", call: { connection: "erp", path: "/" }, writes: { asked: "steps.ask.id" } };
    const draft = flow({ ask: call }, "start > ask > end", { form: [number("asked", { unique: true })] });
    expect(errorsOf(draft).join()).toContain("only a person can enter it");
  });
});

describe("a step's own terms", () => {
  const paying = (settings) =>
    scenario(flow({ pay: by("fay", settings) }, "start > pay > end", { cancelWithinDays: 9 })).start("ann");
  const offerOf = ({ graph, state, world }) => offersTo(graph, state, "fay", world).tasks[0];

  test("a verb names its agreement, but not a vote on a cancellation", () => {
    const request = paying({ verb: "Mark as paid" });
    expect(offerOf(request).verb).toBe("Mark as paid");
    expect(request.agree("fay").latest[0]).toMatchObject({ type: "TaskAgreed", verb: "Mark as paid" });

    request.send({ type: "RequestCancellation", actor: "ann" });
    expect(offerOf(request).verb).toBeUndefined();
    expect(request.agree("fay").latest[0]).not.toHaveProperty("verb");
  });

  test.each(["Agree", "Reject", "Return", "ReturnToStarter", "Jump"])("a required comment is needed for %s", (type) => {
    const request = paying({ requireComment: "always" });
    const to = type === "Jump" ? "start" : undefined;
    for (const comment of [undefined, " \n"]) {
      expect(() => request.act("fay", type, { to, comment })).toThrow("needs a comment");
    }
    expect(request.act("fay", type, { to, comment: "Seen" }).latest[0].comment).toBe("Seen");
  });

  test("a comment can be required of a refusal alone", () => {
    const request = paying({ requireComment: "refusal" });
    expect(() => request.act("fay", "Reject")).toThrow("needs a comment");
    expect(request.agree("fay").state.status).toBe("completed");
  });
});
