import { foldKey, type TableDefinition } from "../../../core/definition/data-table";
import { Fault } from "../../../core/definition/form-problem";
import { excerpt } from "../../../core/definition/plain-json";
import type { Json } from "../../../core/definition/primitives";
import type { Directory } from "../../../core/engine/world";
import type { Reader } from "../../../runtime/actions/access";
import { invalidInput } from "../../../runtime/refusals";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { refusal } from "./refusals";
import { allRows, findRow } from "./row-cache";
import { allTables, mayReadTable, tablesNamed } from "./table";

// A `lookup` column holds the key of a row of another table, or of its own.

/** Gives a key as its row spells it, if that row is in use. */
export type FindKey = (table: string, key: Json) => string | Fault;

/** Who is writing to a table. Work that nobody does in person, such as a refresh, has an actor who is not a person. */
export interface Writer {
  unit: UnitOfWork;
  directory: Directory;
  actor: string;
}

function tablesNamedBy({ columns }: Pick<TableDefinition, "columns">): string[] {
  return [...new Set(columns.flatMap((column) => (column.type === "lookup" ? column.table : [])))];
}

/**
 * Finds the rows that a table's cells refer to. `arriving` has the keys that are being put into the table itself, so that
 * a row can name its parent from the same file. Someone who may not read a table is not told which keys it has.
 */
export async function keyFinderFor(
  { unit, directory, actor }: Writer,
  own: Pick<TableDefinition, "name" | "columns">,
  arriving: Json[] = [],
): Promise<FindKey> {
  const person = directory.person(actor);
  const finders = new Map<string, (key: string) => Json | undefined>();
  for (const table of (await tablesNamed(unit, tablesNamedBy(own))).values()) {
    if (person && !mayReadTable(table, person, directory)) continue;
    const rows = await allRows(unit, table);
    const added = new Map(table.name === own.name ? arriving.map((key) => [foldKey(key), key]) : []);
    finders.set(table.name, (key) => {
      const row = findRow(rows, key);
      return row && (!row.retired || added.has(key)) ? row.values[table.key] : added.get(key);
    });
  }
  return (table, key) => {
    const find = finders.get(table);
    if (!find) return new Fault("closedTable");
    const found = find(foldKey(key));
    return found === undefined ? new Fault("unknownRow", { name: excerpt(`${key}`) }) : `${found}`;
  };
}

/** Refuses a new reference to a table that does not exist, or that the caller may not read. */
export async function requireReferable(reader: Reader, before: TableDefinition, after: TableDefinition): Promise<void> {
  const names = tablesNamedBy(after).filter((name) => name !== after.name && !tablesNamedBy(before).includes(name));
  const tables = await tablesNamed(reader.unit, names);
  for (const name of names) {
    const table = tables.get(name);
    if (table && mayReadTable(table, reader.me, reader.directory)) continue;
    throw invalidInput([{ path: "columns", message: `There is no table named "${name}", or you may not read it` }]);
  }
}

export async function requireUnreferenced(unit: UnitOfWork, name: string): Promise<void> {
  const balance = await unit.tx.balance.findFirst({ where: { table: name }, select: { title: true } });
  if (balance) {
    const message = `The accounts of the balance "${balance.title}" are rows of "${name}".`;
    throw refusal("TABLE_IN_USE", message, { cause: "balance", name: balance.title });
  }
  const other = (await allTables(unit)).find((table) => table.name !== name && tablesNamedBy(table).includes(name));
  if (!other) return;
  const message = `The table "${other.title}" has a column that refers to "${name}". Remove that column first.`;
  throw refusal("TABLE_IN_USE", message, { cause: "table", name: other.title });
}
