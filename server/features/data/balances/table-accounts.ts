import { foldKey, labelOf } from "../../../core/definition/data-table";
import type { Reader } from "../../../runtime/actions/access";
import { rowsByKey } from "../tables/read-rows";
import { mayReadTable, readableTable, tablesNamed } from "../tables/table";
import type { ShownAccount } from "./accounts";
import type { Balance } from "./balance";

// A balance may have one account for each row of a table, named by the row's key. Only the table's readers learn
// through the balance which rows there are, or what they are called.

type ByTable = Pick<Balance, "table">;

/** Tells which of these names may be granted to. Without a table, any may. */
export async function grantable(
  reader: Reader,
  { table }: ByTable,
  names: string[],
): Promise<(name: string) => boolean> {
  if (table === null) return () => true;
  const rows = await rowsByKey(reader.unit, await readableTable(reader, table), names);
  return (name) => rows.has(foldKey(name));
}

/** Gives each account the label of its row. */
export async function withRowLabels<Item extends ShownAccount>(
  { unit, me, directory }: Reader,
  { table: name }: ByTable,
  items: Item[],
): Promise<Item[]> {
  const table = name === null ? undefined : (await tablesNamed(unit, [name])).get(name);
  if (!table || !mayReadTable(table, me, directory)) return items;
  const rows = await rowsByKey(
    unit,
    table,
    items.map(({ account }) => account),
  );
  return items.map((item) => {
    const row = rows.get(foldKey(item.account));
    return row ? { ...item, label: labelOf(table, row.values) } : item;
  });
}
