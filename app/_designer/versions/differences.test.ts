import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { differencesOf } from "./differences";

const field = (key, rest) => ({ key, type: "text", label: key, ...rest });
const nothing = { settings: [], fields: [], nodes: [], edges: [], areFieldsReordered: false, reordered: [] };

test("what was added, changed and removed is told apart", () => {
  const before = sketch("start > a > b > end", {}, { form: [field("kept"), field("gone")] });
  const after = sketch(
    "start > a > c > end",
    { a: { mode: "all" } },
    { form: [field("kept", { required: true })], batch: true },
  );
  const { settings, fields, nodes, edges } = differencesOf(before, after);

  expect(settings).toEqual(["batch"]);
  expect(fields.map(({ before, after, keys }) => [before?.key, after?.key, ...keys].join())).toEqual([
    "kept,kept,required",
    "gone,",
  ]);
  expect(nodes.map(({ before, after, keys }) => [before?.id, after?.id, ...keys].join())).toEqual([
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
    areFieldsReordered: true,
    reordered: [{ id: "decision" }],
  });
});

test("a draft is the same as the version published from it, which names its owners", () => {
  const draft = sketch("start > a > end");
  expect(differencesOf({ ...draft, owners: { users: ["dee"] } }, { ...draft, category: undefined })).toEqual(nothing);
});
