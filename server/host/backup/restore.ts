import type pg from "pg";
import { schemaIn } from "../../db/client/address";
import { clientPrograms, type ProgramOptions } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { checkServer, withSchemaLock } from "../../db/postgres/migrate";
import { currentSchemaWith, schemaParameter } from "../../db/postgres/schema";
import { alignFeed } from "../../db/store/feed-position";
import { mostLostIn, noteRestore } from "../../db/store/lineage";
import { messageOf, SetupError } from "../../machine/setup-error";
import { withTemporaryFile } from "../../machine/temporary-file";
import { type Archive, entriesFor, hasTablesIn, readArchive } from "./archive";

/** Fills an empty database from a backup, wholly or not at all. Returns the time at which the backup was taken. */
export function restore(url: string, file: string, options: ProgramOptions = {}): Promise<Date> {
  return withConnection(url, async (client) => {
    const run = await clientPrograms(url, await checkServer(client), options);
    const archive = await readArchive(run, file);
    const { takenAt } = archive;
    // An Assent that starts during the restore waits for the schema lock, and then finds the tables in place.
    await withSchemaLock(client, async () => {
      await requireEmpty(client, archive);
      await requireSameSchema(client, archive, schemaIn(url));
      // This transaction is idle for as long as pg_restore runs.
      await client.query("SET LOCAL idle_in_transaction_session_timeout = 0");
      const { rows: schemas } = await client.query<{ name: string }>("SELECT nspname AS name FROM pg_namespace");
      const entries = entriesFor(
        archive,
        schemas.map(({ name }) => name),
      );
      // With an empty address, pg_restore takes the connection from the PG* variables.
      const words = ["--dbname=postgresql://", "--single-transaction", "--no-owner", "--no-privileges", file];
      await withTemporaryFile(entries.join("\n"), (list) => run("pg_restore", [`--use-list=${list}`, ...words])).catch(
        (error: unknown) => {
          throw new SetupError(`Nothing was restored.\n${messageOf(error)}`);
        },
      );
      await skipLostNumbers(client, takenAt);
      await alignFeed(client);
      await noteRestore(client);
    });
    // A backup holds no statistics, and without them the first queries would be planned for empty tables.
    await client.query("ANALYZE");
    return takenAt;
  });
}

/** A backup goes back into the schema that it came from, so Assent must look for its tables there. */
async function requireSameSchema(client: pg.Client, { schema }: Archive, named?: string): Promise<void> {
  if ((named ?? (await currentSchemaWith(client, schema))) === schema) return;
  throw new SetupError(
    `The backup has Assent's tables in the schema "${schema}", but DATABASE_URL leads to another. ` +
      `Put ${schemaParameter(schema)} in it, and restore again.`,
  );
}

/** Other applications may have tables in the database, but not in a schema that the backup fills. */
async function requireEmpty(client: pg.Client, archive: Archive): Promise<void> {
  // Tables that belong to extensions do not count, since a hosted server may come with some.
  const { rows } = await client.query<{ schema: string; name: string }>(`
    SELECT nspname AS schema, c.oid::regclass::text AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype = 'e')
    ORDER BY 2`);
  const table = rows.find(({ schema }) => hasTablesIn(archive, schema));
  if (!table) return;
  throw new SetupError(
    `The database is not empty (it has the table ${table.name}), and a restore replaces nothing: ` +
      "set ASSENT_DATA_DIR to a new folder, or DATABASE_URL to a new database.",
  );
}

/**
 * Moves the request numbers past any that were given out after the backup. Those requests are gone, but people may
 * still have a number such as PUR-42 in a mail. This only avoids confusion: request ids never repeat in any case.
 */
async function skipLostNumbers(client: pg.Client, takenAt: Date): Promise<void> {
  const requests = mostLostIn(Math.ceil((Date.now() - takenAt.getTime()) / 1000));
  await client.query(
    // In a backup of release 0.1.0, the sequence still has its old name.
    `SELECT setval(numbers, nextval(numbers) + $1)
     FROM coalesce(to_regclass('process_instance_number_seq'), to_regclass('process_instance_id_seq')) AS numbers`,
    [requests],
  );
}
