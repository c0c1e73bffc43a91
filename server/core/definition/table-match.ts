import { dequal } from "dequal";
import { foldKey, type TableColumn } from "./data-table";
import { compilePublished, type Expression, type Scope } from "./expression";
import type { Column, Field } from "./field";
import { readValue } from "./field-value";
import { Fault } from "./form-problem";
import { namesOf } from "./language/names";
import { isBlank } from "./plain-json";
import type { Json, Values } from "./primitives";
import type { TableShape } from "./table-shape";

// A search, a lookup field and a `table` people rule all narrow a table's rows in the same way.

/** The value that each of some columns must hold. See `matcherOf`. */
export type Where = Values;

/** A compiled `match`: an expression for each column. */
export type Match = [column: string, Expression][];

/** Names one question to a table: the row with a key, or the rows that match. */
export function readId(table: string, sought: string | Where): string {
  return JSON.stringify([table, typeof sought === "string" ? foldKey(sought) : sought]);
}

export function compileMatch(
  match: Record<string, string> = {},
  fields: readonly Field[],
  options?: { columns?: readonly Column[]; tables?: readonly TableShape[] },
): Match {
  return Object.entries(match).map(([column, source]) => [
    column,
    compilePublished(source, fields, { ...options, asKey: true }),
  ]);
}

/** A department is sought under every name that it has had, since a cell keeps the name that it was given. */
export function whereOf(match: Match, shape: TableShape | undefined, scope: Scope): Where {
  return Object.fromEntries(
    match.map(([key, expression]): [string, Json] => {
      const value = expression.evaluate(scope);
      if (isBlank(value)) return [key, null];
      if (shape?.columns.find((column) => column.key === key)?.type !== "department") return [key, value];
      return [key, [...new Set([value].flat().flatMap((name) => namesOf(`${name}`, "department", scope.starter)))]];
    }),
  );
}

/**
 * Tests whether a row has each of the values in `where`. Letter case does not count, and a blank matches only a blank. If
 * the value or the cell is a list, one item in common is enough. A value that its column cannot hold matches no row.
 */
export function matcherOf({ columns }: Pick<TableShape, "columns">, where: Where): (row: Values) => boolean {
  const tests = Object.entries(where).map(([key, given]): ((row: Values) => boolean) => {
    const column = columns.find((each) => each.key === key);
    const items = Array.isArray(given) && given.length > 0 ? given : [given];
    const matchers = column ? items.map((item) => cellMatcher(column, item)) : [];
    return (row) => matchers.some((matches) => matches(row[key]));
  });
  return (row) => tests.every((test) => test(row));
}

function cellMatcher(column: TableColumn, given: Json): (cell: Json | undefined) => boolean {
  const wanted = readValue(column, given);
  if (wanted instanceof Fault) return () => false;
  if (wanted === null) return (cell) => cell === undefined;
  if (Array.isArray(wanted)) {
    const keys = wanted.map(foldKey);
    return (cell) => Array.isArray(cell) && cell.some((item) => keys.includes(foldKey(item)));
  }
  if (typeof wanted !== "string") return (cell) => dequal(cell, wanted);
  const key = foldKey(wanted);
  return (cell) => cell === wanted || (typeof cell === "string" && cell.trim().toLowerCase() === key);
}
