import { dequal } from "dequal";
import { foldKey, type TableColumn } from "../../../core/definition/data-table";
import { readValue } from "../../../core/definition/field-value";
import { Fault } from "../../../core/definition/form-problem";
import type { Json, Values } from "../../../core/definition/primitives";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { allRows, cachedRows, placeOf } from "./row-cache";
import { sortKeyOf } from "./row-text";
import type { Table } from "./table";

// These check nobody's rights: see `mayReadTable`. The rows that they give may be shared, so do not change them.

export interface StoredRow {
  readonly values: Values;
  readonly retired: boolean;
}

/** The rows that have these keys, retired ones too, by `foldKey` of the key. It sends at most one statement. */
export async function rowsByKey(
  unit: UnitOfWork,
  table: Table,
  keys: readonly Json[],
): Promise<Map<string, StoredRow>> {
  const folded = keys.map(foldKey);
  const cached = cachedRows(table);
  if (cached) {
    return new Map(
      folded.flatMap((key) => {
        const row = cached[placeOf(cached, sortKeyOf(key))];
        return row?.key === key ? [[key, row]] : [];
      }),
    );
  }
  const found = await unit.pg.read<{ key: string; values: string; retired: boolean }>({
    // The subquery makes the planner use the index, whatever it believes about a table that has just been filled.
    sql: `
      SELECT r.* FROM unnest($2::text[]) AS wanted,
        LATERAL (SELECT key, "values", retired FROM data_row WHERE table_id = $1 AND key = wanted OFFSET 0) r`,
    args: [table.id, folded],
  });
  return new Map(found.map(({ key, values, retired }) => [key, { values: JSON.parse(values), retired }]));
}

/** The rows in use that have all of these values, in the order of their keys. See `matcherOf`. */
export async function rowsMatching(unit: UnitOfWork, table: Table, where: Values): Promise<Values[]> {
  const matches = matcherOf(table, where);
  return (await allRows(unit, table)).filter((row) => !row.retired && matches(row.values)).map((row) => row.values);
}

/**
 * Tests whether a row has each of the values in `where`. Letter case does not count, a column that holds a list matches
 * if the list has the value, and a blank matches only a blank. A value that its column cannot hold matches no row.
 */
export function matcherOf({ columns }: Pick<Table, "columns">, where: Values): (row: Values) => boolean {
  const tests = Object.entries(where).map(([key, given]): ((row: Values) => boolean) => {
    const column = columns.find((each) => each.key === key);
    const matches = column ? cellMatcher(column, given) : () => false;
    return (row) => matches(row[key]);
  });
  return (row) => tests.every((test) => test(row));
}

function cellMatcher(column: TableColumn, given: Json): (cell: Json | undefined) => boolean {
  const wanted = readValue(column, given);
  if (wanted instanceof Fault) return () => false;
  if (wanted === null) return (cell) => cell === undefined;
  if (Array.isArray(wanted)) {
    const keys = wanted.map(foldKey);
    return (cell) => Array.isArray(cell) && keys.every((key) => cell.some((item) => foldKey(item) === key));
  }
  if (typeof wanted !== "string") return (cell) => dequal(cell, wanted);
  const key = foldKey(wanted);
  return (cell) => cell === wanted || (typeof cell === "string" && cell.trim().toLowerCase() === key);
}
