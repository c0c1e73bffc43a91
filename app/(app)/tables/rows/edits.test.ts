import { expect, test } from "vitest";
import { linesOf, rowsToPut, withConflicts, withTyped } from "./edits";
import { readPasted } from "./paste";

const table = {
  key: "code",
  columns: [
    { key: "code", label: "Supplier code", type: "text" },
    { key: "name", label: "Name", type: "text" },
    { key: "limit", label: "Limit", type: "money", currency: "EUR" },
  ],
};
const acme = { code: "S-1", name: "Acme", limit: "10.00" };

test("a save sends only the edited cells, with the values seen there, even after the rows were loaded again", () => {
  const edits = withTyped([], linesOf(table, [acme], [])[0], { limit: "12" });
  const [line] = linesOf(table, [{ ...acme, name: "Acme Ltd", limit: "11.00" }], edits);

  expect(rowsToPut(table, withTyped(edits, line, { name: "" }))).toEqual({
    rows: [{ code: "S-1", name: null, limit: "12.00" }],
    was: [{ row: 0, values: { ...acme, name: "Acme Ltd" } }],
  });
});

test("an edit stays in view during a search, and is gone once the old value is typed again", () => {
  const edits = withTyped([], linesOf(table, [acme], [])[0], { name: "Other" });
  const [line] = linesOf(table, [], edits);
  expect(line.typed).toEqual({ name: "Other" });
  expect(withTyped(edits, line, { name: "Acme" })).toEqual([]);
});

test("a new row whose key exists becomes an edit of that row", () => {
  const edits = [{ id: "new 1", typed: { code: "s-1", name: "Again" } }];
  const rebased = withConflicts(table, edits, edits, [{ row: 0, values: acme, retired: false }]);
  expect(linesOf(table, [acme], rebased)).toMatchObject([
    { stored: acme, typed: { name: "Again" }, conflict: "changed" },
  ]);
});

test("pasted cells with their keys are rows to import, and others are values to type", () => {
  expect(readPasted(table, "Name\tSUPPLIER CODE\nAcme\tS-1\n", 2)).toEqual({
    file: "Name\tSUPPLIER CODE\nAcme\tS-1\n",
  });
  expect(readPasted(table, "S-1\tAcme", 0)).toEqual({ file: "code\tname\nS-1\tAcme" });
  expect(readPasted(table, "1.200 €\r\n12,50 €\r\n", 2)).toEqual({ cells: [{ limit: "1200.00" }, { limit: "12.50" }] });
  expect(readPasted(table, "1.200", 2)).toEqual({ cells: [{ limit: "1.200?" }] });
  expect(readPasted(table, "1\t2", 2)).toEqual({ tooWide: true });
});
