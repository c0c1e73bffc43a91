import { foldKey, labelOf } from "../../../core/definition/data-table";
import { fold } from "../../../core/definition/fold";
import type { Reader } from "../../../runtime/actions/access";
import { rowsByKey } from "../tables/read-rows";
import { searchRows } from "../tables/search";
import { mayReadTable, readableTable, type Table, tablesNamed } from "../tables/table";
import type { ShownAccount } from "./accounts";
import type { Balance } from "./balance";

// A balance may have one account for each row of a table, named by the row's key. Only the table's readers learn
// through the balance which rows there are, or what they are called.

type ByTable = Pick<Balance, "table">;

const mostMatches = 5_000;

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

/** The keys of the accounts whose rows a search finds. */
export async function rowKeysMatching(reader: Reader, balance: ByTable, q: string): Promise<string[]> {
  const table = await tableIfReadable(reader, balance);
  if (!table) return [];
  const { items } = await searchRows(reader.unit, table, { q, limit: mostMatches });
  return items.map((row) => fold(`${row[table.key]}`));
}

/** Gives each account the label of its row, and the row's spelling of the key. */
export async function withRowLabels<Item extends ShownAccount>(
  reader: Reader,
  balance: ByTable,
  items: Item[],
): Promise<Item[]> {
  const table = await tableIfReadable(reader, balance);
  if (!table) return items;
  const rows = await rowsByKey(
    reader.unit,
    table,
    items.map(({ account }) => account),
  );
  return items.map((item) => {
    const row = rows.get(foldKey(item.account));
    return row ? { ...item, account: `${row.values[table.key]}`, label: labelOf(table, row.values) } : item;
  });
}

async function tableIfReadable({ unit, me, directory }: Reader, { table: name }: ByTable): Promise<Table | undefined> {
  const table = name === null ? undefined : (await tablesNamed(unit, [name])).get(name);
  return table && mayReadTable(table, me, directory) ? table : undefined;
}
