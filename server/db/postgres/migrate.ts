import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { packageRoot } from "../../machine/package-root";
import { messageOf, SetupError } from "../../machine/setup-error";
import { schemaIn } from "../client/address";
import { alignFeed } from "../store/feed-position";
import { withConnection } from "./connection";
import { OLDEST_MAJOR } from "./programs";
import { prepareSchema } from "./schema";

export const migrationsFolder = join(packageRoot, "prisma/migrations");

/** The lock and the table are Prisma's own, so its tools and ours agree on what has been applied. */
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export interface Migration {
  name: string;
  sql: string;
}

export function readMigrations(): Migration[] {
  return readdirSync(migrationsFolder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(migrationsFolder, name, "migration.sql"), "utf8") }));
}

/** Applies what the database lacks, each migration whole or not at all, and names them. Racing starts take turns. */
export function migrate(url: string, migrations: Migration[] = readMigrations()): Promise<string[]> {
  return withConnection(url, async (client) => {
    await checkServer(client);
    await withSchemaLock(client, () => prepareSchema(client, schemaIn(url)));
    const applied: string[] = [];
    for (;;) {
      const name = await withSchemaLock(client, () => applyNext(client, migrations));
      if (!name) break;
      applied.push(name);
    }
    await withSchemaLock(client, () => alignFeed(client));
    return applied;
  });
}

/**
 * Runs `work` in a transaction, while nobody else changes the schema. The lock ends with the transaction, since
 * behind a pooler a session's lock would outlive this process. If `work` throws, the caller must close the connection,
 * which rolls back. If this process hangs, PostgreSQL rolls back after five seconds, so that others are not held up.
 */
export async function withSchemaLock<Result>(client: pg.Client, work: () => Promise<Result>): Promise<Result> {
  // Whatever the server's defaults, this may wait long, and must then see what the previous holder committed.
  await client.query(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '5s';
    SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  const result = await work();
  await client.query("COMMIT");
  return result;
}

/** For a command that only reads: refuses a database that is not exactly at this Assent's migrations. */
export function requireMigrated(url: string): Promise<void> {
  return withConnection(url, async (client) => {
    if ((await hasMigrations(client)) && (await pendingMigrations(client, readMigrations())).length === 0) return;
    throw new SetupError('The database is not migrated: run "assent migrate", or start Assent on it.');
  });
}

/** Looks only in the current schema: another application may keep its own Prisma history in `public`. */
export async function hasMigrations(client: pg.Client): Promise<boolean> {
  const { rows } = await client.query(
    "SELECT to_regclass(quote_ident(current_schema()) || '._prisma_migrations') AS history",
  );
  return rows[0].history !== null;
}

/** Refuses a server that Assent cannot run on, and gives the major version of one that it can. */
export async function checkServer(client: pg.Client): Promise<number> {
  const { rows } = await client.query(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  );
  const { major, encoding } = rows[0];
  if (major < OLDEST_MAJOR) throw new SetupError(`Assent needs PostgreSQL ${OLDEST_MAJOR} or later, not ${major}.`);
  if (encoding !== "UTF8") throw new SetupError(`Assent needs a database with the encoding UTF8, not ${encoding}.`);
  return major;
}

async function pendingMigrations(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new SetupError(`The database was migrated by a newer Assent (it has ${name}): upgrade this one to use it.`);
    }
    if (checksumOf(known) !== checksum) {
      throw new SetupError(`Migration ${name} has changed since it was applied: restore it, or use a new database.`);
    }
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

async function applyNext(client: pg.Client, migrations: Migration[]): Promise<string | undefined> {
  await client.query(CREATE_HISTORY).catch((error: unknown) => {
    throw new SetupError(`Assent cannot create its tables: ${messageOf(error)}.`);
  });
  const [migration] = await pendingMigrations(client, migrations);
  if (!migration) return undefined;
  await client.query(migration.sql).catch((error: unknown) => {
    throw new SetupError(`Migration ${migration.name} failed and changed nothing: ${messageOf(error)}.`);
  });
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksumOf(migration), migration.name],
  );
  return migration.name;
}

function checksumOf({ sql }: Migration): string {
  return createHash("sha256").update(sql).digest("hex");
}
