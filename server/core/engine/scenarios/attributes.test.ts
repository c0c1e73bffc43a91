import { describe, expect, test } from "vitest";
import { approval, by, command, decision, flow } from "../../../../tests/support/engine/flows";
import { graphOf, scenario } from "../../../../tests/support/engine/scenario";
import { checkFlow } from "../../definition/checks";
import { Visibility } from "../../visibility/visibility";
import { formFacts } from "../facts";

const options = ["Paris", "Leeds"].map((value) => ({ value, label: value }));
const attributes = [
  { key: "grade", label: "Grade", type: "number" },
  { key: "office", label: "Office", type: "choice", options },
  { key: "limit", label: "Limit", type: "money", currency: "USD" },
  { key: "partner", label: "HR partner", type: "person" },
  { key: "salary", label: "Salary", type: "money", currency: "EUR", private: true },
];
const anns = { grade: 3, office: "Paris", limit: "100.10", partner: "dee", salary: "51234.00" };

const routed = (condition, rest = {}) =>
  flow(
    { boss: by("lee"), size: decision, top: by("max") },
    `start > boss > size > [${condition}] top > end\nsize > end`,
    rest,
  );
const withAnn = (draft) => scenario(draft, { attributes }).change("ann", { attributes: anns });
const errorsOf = (draft, known = {}) =>
  checkFlow(draft, { known: { attributes, ...known } })
    .flatMap(({ severity, message }) => (severity === "error" ? message : []))
    .join();

describe("a condition", () => {
  test.each([
    ["starter.attributes.grade < 5", ["top:max"]],
    ["starter.attributes.grade >= 5", []],
    ["form.amount > starter.attributes.limit + starter.attributes.limit", ["top:max"]],
    ["starter.attributes.partner == 'DEE'", ["top:max"]],
  ])("%s", (condition, open) => {
    expect(withAnn(routed(condition)).start("ann", { amount: "200.21" }).agree("lee").open()).toEqual(open);
  });

  test.each([
    ["starter.attributes.grde < 5", 'no attribute "grde"'],
    ["starter.attributes.office == 'Pairs'", "not one of the choices"],
    ["starter.attributes.grade == true", "Cannot compare"],
    ["starter.attributes != null", "Name one part of starter.attributes"],
    ["starter.attributes.salary > 1", "is private"],
  ])("%s is refused at publishing", (condition, message) => {
    expect(errorsOf(routed(condition))).toContain(message);
  });

  test("that reads a removed attribute raises an incident, and is not just false", () => {
    const request = withAnn(routed("starter.attributes.grade < 5")).start().configure({ attributes: [] });
    expect(request.agree("lee").incidents()).toEqual(["size:EXPRESSION_FAILED"]);
  });
});

describe("when the starter's attribute changes", () => {
  const promoted = () =>
    withAnn(routed("starter.attributes.grade < 5"))
      .start()
      .change("ann", { attributes: { grade: 9 } });

  test("an open request keeps the value that it was submitted with, and no other", () => {
    const request = promoted().agree("lee");
    expect([request.open(), request.state.facts]).toEqual([["top:max"], { attributes: { grade: 3 } }]);
  });

  test("a request that starts over reads the new one", () => {
    const request = promoted().act("lee", "ReturnToStarter").act("ann", "Resubmit").agree("lee");
    expect(request.state.status).toBe("completed");
  });
});

describe("a default", () => {
  const office = { key: "office", label: "Office", type: "text", defaultFrom: "starter.attributes.office" };
  const asking = (field) => flow({ boss: by("lee") }, undefined, { form: [field] });
  const officeOf = (starter, form) => withAnn(asking({ ...office, default: "Home" })).start(starter, form).state.form;

  test("comes from the attribute, or else from `default`, and gives way to what is sent", () => {
    const forms = [officeOf("ann"), officeOf("bob"), officeOf("ann", { office: "Leeds" })];
    expect(forms.map((form) => form.office)).toEqual(["Paris", "Home", "Leeds"]);
  });

  test("must fit its field", () => {
    expect(errorsOf(asking({ ...office, type: "date" }))).toContain("Expected a date");
    const euros = { ...office, type: "money", currency: "EUR", defaultFrom: "starter.attributes.limit" };
    expect(errorsOf(asking(euros))).toContain("do not mix");
  });
});

describe("a people rule", () => {
  const hr = [{ name: "HR", serves: [] }];
  const form = [{ key: "site", label: "Site", type: "text" }];
  const asking = (rule, settings) => flow({ step: approval({ approvers: [rule], ...settings }) }, undefined, { form });
  const staffed = (draft) =>
    withAnn(draft)
      .change("bob", { attributes: { office: "Paris", limit: "5.00" }, roles: hr })
      .change("cy", { attributes: { office: "Paris" } })
      .change("eve", { attributes: { office: "Leeds" }, roles: hr })
      .change("gus", { attributes: { office: "Leeds" }, active: false });

  test.each([
    [{ type: "attribute", attribute: "partner" }, "dee"],
    [{ type: "withAttribute", attribute: "office", role: "hr" }, "bob"],
    [{ type: "withAttribute", attribute: "office", value: "Leeds" }, "eve"],
    [{ type: "withAttribute", attribute: "office", field: "site" }, "eve"],
    [{ type: "withAttribute", attribute: "limit", value: 5 }, "bob"],
  ])("%j", (rule, found) => {
    expect(staffed(asking(rule)).start("ann", { site: "leeds" }).open()).toEqual([`step:${found}`]);
  });

  test("finds nobody for a blank, and reads the directory again on a retry", () => {
    expect(
      staffed(asking({ type: "withAttribute", attribute: "office" }))
        .start("dee")
        .incidents(),
    ).toEqual(["step:NO_APPROVER"]);
    const request = staffed(asking({ type: "attribute", attribute: "partner" })).start("bob");
    request.change("bob", { attributes: { partner: "eve" } }).repair("RetryIncident");
    expect(request.open()).toEqual(["step:eve"]);
  });

  test("whose attribute is gone does not skip its step", () => {
    const request = staffed(asking({ type: "attribute", attribute: "partner" }, { whenEmpty: "pass" }));
    expect(request.configure({ attributes: [] }).start().incidents()).toEqual(["step:EXPRESSION_FAILED"]);
  });

  test.each([
    [{ type: "attribute", attribute: "partnr" }, "no such attribute"],
    [{ type: "attribute", attribute: "grade" }, "names no person"],
    [{ type: "withAttribute", attribute: "salary" }, "is private"],
    [{ type: "withAttribute", attribute: "office", value: "Pairs" }, "one of the choices"],
    [{ type: "withAttribute", attribute: "office", field: "sight" }, "no such field"],
    [{ type: "withAttribute", attribute: "office", field: "site", value: "Paris" }, "give one of them"],
  ])("%j is refused at publishing", (rule, message) => {
    expect(errorsOf(asking(rule))).toContain(message);
  });
});

describe("a private attribute", () => {
  const listed = { privateAttributes: ["salary"] };
  const paying = (rest) => flow({ pay: command({ salary: "starter.attributes.salary" }) }, undefined, rest);

  test("is read by the steps of a flow that lists it, which only an administrator may publish", () => {
    expect(errorsOf(paying(listed))).toBe("");
    expect(errorsOf(paying(listed), { mayReadPrivate: false })).toContain("Only an administrator");
    const request = withAnn(paying(listed)).start();
    expect(request.state.calls[0].input).toEqual({ salary: "51234.00" });
    expect(JSON.stringify(formFacts(request))).not.toContain("51234");
  });

  test("is not given away by the reason for a branch", () => {
    const { graph, state } = withAnn(routed("starter.attributes.salary > 50000", listed)).start().agree("lee");
    const tells = (username, standing) => new Visibility(graph, state, { username, standing }).choiceAt("size");
    expect([tells("ann", "none"), tells("root", "administrator")]).toEqual([true, true]);
    expect([tells("lee", "none"), tells("olga", "owner")]).toEqual([false, false]);
  });

  test("keeps a request from being migrated to a version that does not list it", () => {
    const request = withAnn(routed("starter.attributes.salary > 50000", listed)).start();
    request.graph = graphOf(routed("form.amount > 1"));
    expect(() => request.repair("Migrate", { fromVersion: 1, toVersion: 2 })).toThrow('private attribute "salary"');
  });

  test("is never read by a form", () => {
    const form = [{ key: "pay", label: "Pay", type: "computed", value: "starter.attributes.salary" }];
    expect(errorsOf(paying({ ...listed, form }))).toContain("is private");
    expect(() => withAnn(paying({ ...listed, form })).start()).toThrow("made private");
  });

  test("is not read by a version that was published while it was public", () => {
    const request = withAnn(paying()).start();
    expect(request.incidents()).toEqual(["pay:EXPRESSION_FAILED"]);
    expect(JSON.stringify(request.state)).not.toContain("51234");
  });
});
