import { foldKey } from "../../../core/definition/data-table";
import type { Json } from "../../../core/definition/primitives";
import { putRows } from "./put-rows";
import { rowsByKey, type StoredRow } from "./read-rows";
import { refusal } from "./refusals";
import type { Table } from "./table";
import { type Author, type RowChange, revise } from "./write";

/** Takes rows of a locked table out of use. One that is retired already stays so. */
export async function retireRows(author: Author, table: Table, keys: Json[]): Promise<{ retired: number }> {
  const changes = [...(await existing(author, table, keys))].flatMap(([key, { values, retired }]): RowChange[] =>
    retired ? [] : [{ key, kind: "retired", before: values }],
  );
  if (changes.length > 0) await revise(author, table, { changes });
  return { retired: changes.length };
}

/** Puts retired rows back into use. It is refused if one lacks a value that has become required since. */
export async function restoreRows(author: Author, table: Table, keys: Json[]): Promise<{ restored: number }> {
  const rows = [...(await existing(author, table, keys)).values()].map(({ values }) => values);
  const { restored } = await putRows(author, table, { rows });
  return { restored };
}

async function existing({ unit }: Author, table: Table, keys: Json[]): Promise<Map<string, StoredRow>> {
  const rows = await rowsByKey(unit, table, keys);
  const missing = keys.find((key) => !rows.has(foldKey(key)));
  if (missing === undefined) return rows;
  throw refusal("ROW_NOT_FOUND", `The table "${table.name}" has no row "${missing}".`, { name: `${missing}` });
}
