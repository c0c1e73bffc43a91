import type pg from "pg";
import { schemaIn } from "../../db/client/address";
import { clientPrograms, type ProgramOptions } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { checkServer, inTurn } from "../../db/postgres/migrate";
import { currentSchemaWith, schemaParameter } from "../../db/postgres/schema";
import { alignFeed } from "../../db/store/feed-position";
import { noteRestore } from "../../db/store/lineage";
import { messageOf, SetupError } from "../../machine/setup-error";
import { withTemporaryFile } from "../../machine/temporary-file";
import { type Archive, entriesFor, hasTablesIn, readArchive } from "./archive";

/** More requests than can have been started since a backup: this many at once, and this many a second. */
const lost = { inABurst: 100_000, perSecond: 100 };

/** Fills an empty database from a backup, wholly or not at all, and tells when that was taken. */
export function restore(url: string, file: string, options: ProgramOptions = {}): Promise<Date> {
  return withConnection(url, async (client) => {
    const run = await clientPrograms(url, await checkServer(client), options);
    const archive = await readArchive(run, file);
    const { takenAt } = archive;
    // An Assent that starts now waits for its turn, and finds the tables made.
    await inTurn(client, async () => {
      await requireEmpty(client, archive);
      await requireSameSchema(client, archive, schemaIn(url));
      // This connection is silent for as long as pg_restore runs.
      await client.query("SET LOCAL idle_in_transaction_session_timeout = 0");
      const { rows: schemas } = await client.query<{ name: string }>("SELECT nspname AS name FROM pg_namespace");
      const entries = entriesFor(
        archive,
        schemas.map(({ name }) => name),
      );
      // An address with nothing in it leaves the connection to the environment.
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
  // A hosted server may come with extensions, and those with tables.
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
 * The requests started after the backup are gone, but people may still have their numbers, such as PUR-42, in a mail.
 * Nothing depends on this: a request's id cannot come again in any case.
 */
async function skipLostNumbers(client: pg.Client, takenAt: Date): Promise<void> {
  const seconds = Math.max(0, Math.ceil((Date.now() - takenAt.getTime()) / 1000));
  const requests = lost.inABurst + seconds * lost.perSecond;
  await client.query(
    // In a backup of release 0.1.0, the sequence still has its old name.
    `SELECT setval(numbers, nextval(numbers) + $1)
     FROM coalesce(to_regclass('process_instance_number_seq'), to_regclass('process_instance_id_seq')) AS numbers`,
    [requests],
  );
}
