import { createHash } from "node:crypto";
import type pg from "pg";

/** Notes the row versions of every table. What it gives names the tables that have had a write committed since. */
export async function watchTables(database: pg.Pool): Promise<() => Promise<string[]>> {
  // It finds the tables for itself, so that a new one cannot be left out.
  const { rows } = await database.query(`
    SELECT string_agg(
      format('SELECT %L AS name, sum(hashtext(concat(ctid, xmin))) AS digest FROM %s', relname, relid::regclass),
      ' UNION ALL ' ORDER BY relname
    ) AS text FROM pg_stat_user_tables`);
  const { text } = rows[0];
  const query = { text, name: createHash("sha1").update(text).digest("hex") };
  const digests = async (): Promise<{ name: string; digest: string }[]> => (await database.query(query)).rows;

  const before = new Map((await digests()).map(({ name, digest }) => [name, digest]));
  return async () => (await digests()).flatMap(({ name, digest }) => (before.get(name) === digest ? [] : name));
}
