import { describe, expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { renamed as renamedSteps } from "../editing/rename";
import { freeKey, outlivesField, removeField, renameField, usesOf } from "./field-uses";

const field = (key, type, rest) => ({ key, label: "A label", type, ...rest });

/** A flow that names `key` in every way that the format allows. */
function naming(key) {
  const [named, due] = [{ type: "field", field: key }, { field: key }];
  const fields = { other: "read", [key]: "hidden" };
  const flow = sketch(
    "start > a > timer > custom > query > copy > decision > b > end",
    {
      start: { fields },
      a: {
        fields,
        approvers: [named, { type: "manager", of: { field: key } }, { type: "manager", of: "starter" }],
        pick: { by: "starter", from: [named] },
        whenEmpty: [named],
        guards: ["other", key],
        reminder: { first: due },
        deadline: { due, escalateTo: [named] },
      },
      timer: { type: "timer", until: due },
      custom: { type: "custom", handler: "h", input: { x: `form.${key}` } },
      query: { call: { executor: "e", input: { x: `form.${key}`, y: "form.other" } } },
      copy: { to: [named] },
    },
    {
      summary: [key, "other"],
      due,
      form: [
        field(key, "text"),
        field("other", "computed", { value: `form.${key}`, showWhen: `form.${key} != null` }),
        field("lines", "table", { columns: [field("note", "text", { showWhen: `form.${key} == "x"` })] }),
        field("apart", "text"),
      ],
    },
  );
  return { ...flow, edges: flow.edges.map((edge) => (edge.when ? { ...edge, when: `form.${key} == "x"` } : edge)) };
}

const told = (uses) => uses.map(({ kind, node, field }) => `${kind}@${node ?? field ?? "flow"}`).join(" ");

test("every use of a field is found", () => {
  expect(told(usesOf(naming("who"), "who"))).toBe(
    "showWhen@other value@other showWhen@lines.note rights@start rule@a rule@a rule@a rule@a rule@a rights@a guard@a " +
      "deadline@a deadline@a deadline@timer input@custom input@query rule@copy condition@decision summary@flow deadline@flow",
  );
  expect(usesOf(naming("who"), "apart")).toEqual([]);
});

test("renaming gives the flow that would have been written with the new key, and shares the rest", () => {
  const flow = naming("who");
  const renamed = renameField(flow, "who", "负责人");

  expect(renamed).toEqual(naming("负责人"));
  expect(flow).toEqual(naming("who"));
  expect(renamed.nodes.at(-1)).toBe(flow.nodes.at(-1));
  expect(renamed.form.at(-1)).toBe(flow.form.at(-1));
});

test("removing a field leaves only the uses that need a decision", () => {
  const flow = naming("who");
  const removed = removeField(flow, "who");

  expect(removed.form.map(({ key }) => key)).toEqual(["other", "lines", "apart"]);
  expect(usesOf(removed, "who")).toEqual(usesOf(flow, "who").filter(outlivesField));
  expect(removed.summary).toEqual(["other"]);
  expect(removed.nodes[1]).toMatchObject({ guards: ["other"], fields: { other: "read" } });
});

test("a new field takes neither a key in use nor what a deleted field has left behind", () => {
  const flow = removeField(naming("who"), "who");

  expect(["Who", "Other", "Note"].map((label) => freeKey(flow, undefined, label))).toEqual(["who2", "other2", "note"]);
  expect(freeKey(flow, undefined, "Other", "other")).toBe("other");
});

describe("an expression", () => {
  function after(path, value) {
    const columns = [field("a", "number"), field("c", "computed", { value })];
    const form = [field("a", "number"), field("t", "table", { columns }), field("u", "table", { columns })];
    const [, own, other] = renameField(sketch("start > end", {}, { form }), path, "new").form;
    return { own: own.columns[1].value, other: other.columns[1].value };
  }

  test.each([
    ["a", "form.a  +  form . a * form?.a", "form.new  +  form . new * form?.new"],
    ["a", "form['a'] + form.ab + row.a + form.t.a", 'form["new"] + form.ab + row.a + form.t.a'],
    [
      "a",
      '"form.a" + steps.form.a /* form.a */ + { a: form.a }.a',
      '"form.a" + steps.form.a /* form.a */ + { a: form.new }.a',
    ],
    ["a", "form.t[form.a].a", "form.t[form.new].a"],
    ["t", "sum(form.t.a) + form.t[0].a", "sum(form.new.a) + form.new[0].a"],
    ["t.a", "row.a + form.a + sum(form.t.a, form.u.a)", "row.new + form.a + sum(form.t.new, form.u.a)"],
    ["t.a", "(form.t)[0].a + form.t.a[1] + form.t[form.a].a", "(form.t)[0].new + form.t.new[1] + form.t[form.a].new"],
    ["a", "form.a > > 1", "form.a > > 1"],
  ])("follows %s in %s", (path, source, expected) => {
    expect(after(path, source).own).toBe(expected);
  });

  test("in another table keeps its own row's column", () => {
    expect(after("t.a", "row.a + sum(form.t.a)").other).toBe("row.a + sum(form.t.new)");
  });
});

test("a service step's address, undo, look-up and writes follow a renamed field and a renamed step", () => {
  const step = (key, id) => ({
    id,
    type: "command",
    call: { connection: "erp", path: "/{a}", params: { a: `form.${key}` }, query: { b: `form.${key}` }, input: {} },
    undo: [{ connection: "erp", path: "/{a}", params: { a: `steps.${id}.id` }, input: { b: `form.${key}` } }],
    lookUp: { path: "/", query: { b: `form.${key}` } },
    writes: { [key]: `steps.${id}.id ?? form.${key}` },
  });
  const before = { form: [{ key: "old", type: "text", label: "Old" }], nodes: [step("old", "a")], edges: [] };
  const after = renamedSteps(renameField(before, "old", "fresh"), new Map([["a", "order"]]));
  expect([before.nodes, after.nodes]).toEqual([[step("old", "a")], [step("fresh", "order")]]);
});

test("a rule follows the renaming of its column, and of that column's table", () => {
  const columns = [{ key: "cost", label: "Cost", type: "number" }];
  const flow = {
    form: [{ key: "lines", label: "Lines", type: "table", columns }],
    rules: [{ must: "row.cost < sum(form.lines.cost)", message: "Too much", field: "lines.cost" }],
    nodes: [],
    edges: [],
  };
  expect(renameField(renameField(flow, "lines.cost", "price"), "lines", "items").rules).toEqual([
    { must: "row.price < sum(form.items.price)", message: "Too much", field: "items.price" },
  ]);
});
