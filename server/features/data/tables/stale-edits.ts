import { dequal } from "dequal";
import { foldKey } from "../../../core/definition/data-table";
import type { Json, Values } from "../../../core/definition/primitives";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { rowsByKey } from "./read-rows";
import { refusal } from "./refusals";
import type { Table } from "./table";

/** What an editor saw of one of the rows that they send: its values, or `null` if they are adding it. */
export interface SeenRow {
  /** Its place in `rows`. */
  row: number;
  values: Record<string, unknown> | null;
}

export interface Conflict {
  row: number;
  /** The row as it is now. */
  values: Values;
  retired: boolean;
}

/**
 * Refuses edits that would undo someone else's work unseen: a cell that both have changed differently, a row that has
 * been retired, or a "new" row whose key exists. Edits to different cells of one row do not conflict. Lock the table first.
 */
export async function requireUnchanged(
  unit: UnitOfWork,
  table: Table,
  rows: Record<string, unknown>[],
  was: SeenRow[],
): Promise<void> {
  const keyAt = (row: number): Json => rows[row]?.[table.key] as Json;
  const stored = await rowsByKey(
    unit,
    table,
    was.map(({ row }) => keyAt(row)),
  );
  const conflicts = was.flatMap(({ row, values: seen }): Conflict[] => {
    const now = stored.get(foldKey(keyAt(row)));
    if (!now) return [];
    const clashes = ([column, sent]: [string, unknown]): boolean =>
      !dequal(now.values[column], seen?.[column]) && !dequal(now.values[column] ?? null, sent);
    const conflicts = !seen || now.retired || Object.entries(rows[row] ?? {}).some(clashes);
    return conflicts ? [{ row, values: now.values, retired: now.retired }] : [];
  });
  const [first] = conflicts;
  if (!first) return;
  const message = `Someone has changed ${conflicts.length} of these rows since you read them, such as "${first.values[table.key]}".`;
  throw refusal("ROWS_CHANGED_MEANWHILE", message, { conflicts });
}
