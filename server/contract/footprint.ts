import type pg from "pg";

/** A digest of each table's row versions, by the table's name. Any committed write changes its table's. */
export type Footprint = Record<string, string>;

// It finds the tables for itself, so that a new one cannot be left out.
const digests = `
  SELECT relname AS name, query_to_xml(
    format('SELECT count(*), sum(hashtext(concat(ctid, xmin))) FROM %s', relid::regclass), false, true, ''
  )::text AS digest
  FROM pg_stat_user_tables ORDER BY relname`;

export async function footprintOf(database: pg.Pool): Promise<Footprint> {
  const { rows } = await database.query<{ name: string; digest: string }>({ name: "footprint", text: digests });
  return Object.fromEntries(rows.map(({ name, digest }) => [name, digest]));
}

export async function changedSince(database: pg.Pool, before: Footprint): Promise<string[]> {
  const now = await footprintOf(database);
  return Object.keys(now).filter((table) => now[table] !== before[table]);
}
