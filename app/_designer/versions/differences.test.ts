import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { differencesOf, placesIn } from "./differences";
import { undoneBy } from "./undone";

const field = (key, rest) => ({ key, type: "text", label: key, ...rest });
const nothing = { basics: [], fields: [], fieldOrder: [], nodes: [], branchOrders: [], edges: [] };
const pathsOf = ({ details }) => details.map(({ path }) => path.map((part) => part.id ?? part).join("."));
const linesOf = (change) =>
  change.details.map(
    ({ kind, before, after }, place) =>
      `${pathsOf(change)[place]}: ${kind === "value" ? `${before} > ${after}` : kind}`,
  );

test("what was added, changed and removed is told apart", () => {
  const before = sketch("start > a > b > end", {}, { form: [field("kept"), field("gone")] });
  const after = sketch(
    "start > a > c > end",
    { a: { mode: "all" } },
    { form: [field("kept", { required: true })], batch: true },
  );
  const { basics, fields, nodes, edges } = differencesOf(before, after);

  expect(basics.flatMap(pathsOf)).toEqual(["batch"]);
  expect(fields.map((change) => [change.before?.key, change.after?.key, ...pathsOf(change)].join())).toEqual([
    "kept,kept,required",
    "gone,",
  ]);
  expect(nodes.map((change) => [change.before?.id, change.after?.id, ...pathsOf(change)].join())).toEqual([
    "a,a,mode",
    ",c",
    "b,",
  ]);
  expect(edges.map(({ before, after }) => [before?.to, after?.to].join())).toEqual([",c", ",end", "b,", "end,"]);
});

test("the order of fields and of a decision's branches counts, and that of nodes does not", () => {
  const before = sketch("start > decision > a > end; decision > b > end", {}, { form: [field("x"), field("y")] });
  const after = sketch("start > decision > b > end; decision > a > end", {}, { form: [field("y"), field("x")] });
  expect(differencesOf(before, after)).toMatchObject({
    ...nothing,
    fieldOrder: [{}],
    branchOrders: [{ after: { id: "decision" } }],
  });
});

test("a draft is the same as the version published from it, which names its owners", () => {
  const draft = sketch("start > a > end");
  expect(differencesOf({ ...draft, owners: { users: ["dee"] } }, { ...draft, category: undefined })).toEqual(nothing);
});

test("a change is found however deep it lies, and rights are compared as they apply", () => {
  const table = (...columns) => ({ form: [field("lines", { type: "table", columns })] });
  const before = sketch(
    "start > a > end",
    { a: { approvers: [{ type: "role", role: "hr" }], whenEmpty: "pass" } },
    table(field("item"), field("price", { maxLength: 5 }), field("gone")),
  );
  const after = sketch(
    "start > a > end",
    {
      a: {
        approvers: [{ type: "role", role: "it" }],
        whenEmpty: [{ type: "administrators" }],
        fields: { lines: "hidden" },
        deadline: { due: { after: "2d" } },
      },
    },
    table(field("price", { maxLength: 9 }), field("item"), field("new")),
  );
  const { fields, nodes } = differencesOf(before, after);

  expect(fields.flatMap(linesOf)).toEqual([
    "columns.price.maxLength: 5 > 9",
    "columns.gone: removed",
    "columns.new: added",
    "columns: reordered",
  ]);
  expect(nodes.flatMap(linesOf)).toEqual(
    expect.arrayContaining([
      "approvers.role: hr > it",
      "whenEmpty: pass > undefined",
      "whenEmpty.type: undefined > administrators",
      "fields.lines: read > hidden",
      "deadline.due.after: undefined > 2d",
    ]),
  );
});

test("a draft undoes a later version only where it differs from what that version changed", () => {
  const flow = (a, b) => sketch("start > a > b > end", { a, b });
  const live = flow({ mode: "all" }, {});
  const undoneAt = undoneBy([{ version: 3, before: flow({}, {}), after: live }]);
  const undone = (draft) => placesIn(differencesOf(live, draft)).map((place) => undoneAt(place)?.version);

  expect(undone(flow({}, { veto: true }))).toEqual([3, undefined]);
  expect(undone(flow({ mode: "all", veto: true }, {}))).toEqual([undefined]);
  expect(undone(sketch("start > b > end"))).toContain(3);
});
