import type { Values } from "../../../core/definition/primitives";
import { matcherOf } from "../../../core/definition/table-match";
import type { TableShape } from "../../../core/definition/table-shape";
import type { ListedTable } from "../../../core/engine/world";
import type { Reader } from "../../../runtime/actions/access";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { fetchRemote, searchRemote } from "../sources/remote-rows";
import { rowsByKey } from "../tables/read-rows";
import { searchRows } from "../tables/search";
import { readableTable } from "../tables/table";

const maxChoices = 30;

/** What a form asks for: the rows with these keys, or else the best matches of a search. */
export interface Question {
  table: string;
  keys?: string[];
  q?: string;
  where?: Values;
}

export interface Choices extends Pick<TableShape, "key" | "label"> {
  rows: Values[];
  /** Whether a search matched more rows than it gives. */
  more: boolean;
}

/** All the rows that a form in a browser gets come from here. None of them is retired. */
export async function choicesFor(reader: Reader, { table: name, keys, q, where }: Question): Promise<Choices> {
  const table = await readableTable(reader, name);
  const heading = { key: table.key, label: table.label };
  if (keys) {
    const found = [...(await rowsByKey(reader.unit, table, keys)).values()];
    return {
      ...heading,
      rows: found.filter(({ retired }) => !retired).map(({ values }) => structuredClone(values)),
      more: false,
    };
  }
  const { items, nextCursor } = await searchRows(reader.unit, table, { q, where, limit: maxChoices });
  return { ...heading, rows: items, more: nextCursor !== null };
}

/** The table that a form asks about, if its rows are in a service. */
export async function remoteTable(reader: Reader, name: string): Promise<ListedTable | undefined> {
  const table = reader.directory.tables?.find((each) => each.isRemote && each.name === name);
  if (table) await readableTable(reader, name);
  return table;
}

/** Like `choicesFor`, but asks the table's service. No transaction may be open. */
export async function remoteChoices(
  runtime: Runtime,
  table: ListedTable,
  { keys, q = "", where = {} }: Question,
): Promise<Choices> {
  const heading = { key: table.key, label: table.label };
  if (keys) {
    const rows = (await fetchRemote(runtime, table, keys)).filter((row) => row !== null);
    return { ...heading, rows: structuredClone(rows), more: false };
  }
  const rows = (await searchRemote(runtime, table, q)).filter(matcherOf(table, where));
  return { ...heading, rows: rows.slice(0, maxChoices), more: rows.length > maxChoices };
}
