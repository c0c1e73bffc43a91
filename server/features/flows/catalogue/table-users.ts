import type { TableDefinition } from "../../../core/definition/data-table";
import type { FlowTable } from "../../../core/definition/table-shape";
import { lostColumns, mayReadTable } from "../../../core/engine/table-rights";
import type { Directory } from "../../../core/engine/world";
import type { Tx } from "../../../db/client/database";
import { lockCatalogue, newestIds } from "./versions";

/** A version of a flow that reads a table, with what it knows of that table. */
export interface TableUser {
  title: string;
  known: FlowTable;
}

/**
 * The versions that may still read a table: each flow's newest, and those that open requests run, as sub-processes too.
 * Nothing can be published from here until the commit.
 */
export async function usersOfTable(tx: Tx, id: string): Promise<TableUser[]> {
  await lockCatalogue(tx);
  return tx.$queryRaw<TableUser[]>`
    SELECT title, known FROM process_define d, json_array_elements(tables) AS known
    WHERE known ->> 'id' = ${id} AND (
      id IN (${newestIds})
      OR EXISTS (SELECT FROM process_instance WHERE define_id = d.id AND ended_at IS NULL)
      OR id::text IN (
        SELECT value FROM process_instance, json_each_text(subflows) WHERE ended_at IS NULL AND subflows IS NOT NULL))
    ORDER BY title`;
}

/** The flows that need columns which a table no longer has as they knew them, each with those columns' labels. */
export function brokenBy(users: TableUser[], table: TableDefinition): { title: string; columns: string[] }[] {
  return users.flatMap(({ title, known }) => {
    const lost = lostColumns(known, table);
    const columns = known.columns.filter(({ key }) => lost.includes(key)).map(({ label }) => label);
    return columns.length > 0 ? [{ title, columns }] : [];
  });
}

/** The titles of the flows that cannot read a table, because someone who published them may not. */
export function shutOutOf(users: TableUser[], table: TableDefinition, directory: Directory): string[] {
  const isShutOut = (username: string): boolean => {
    const person = directory.person(username);
    return !!person?.active && !mayReadTable(table, person, directory);
  };
  return [...new Set(users.filter(({ known }) => known.publishers.some(isShutOut)).map(({ title }) => title))];
}
