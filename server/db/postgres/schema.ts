import pg from "pg";
import { messageOf, SetupError } from "../../machine/setup-error";

// Assent's tables are in the session's current schema: the first on the search path that exists and that the role may use.

export async function currentSchema(client: pg.Client): Promise<string | null> {
  const { rows } = await client.query("SELECT current_schema() AS name");
  return rows[0].name;
}

/** The schema that will be the current one once `name` exists. It needs an open transaction, and changes nothing. */
export async function currentSchemaWith(client: pg.Client, name: string): Promise<string | null> {
  await client.query("SAVEPOINT trial");
  await createSchema(client, name);
  const current = await currentSchema(client);
  await client.query("ROLLBACK TO trial");
  return current;
}

/**
 * Makes the schema that the address names, if it is missing. Refuses to begin an empty installation in front of one
 * that lies further along the search path, where it would look as if every request were gone.
 */
export async function prepareSchema(client: pg.Client, named: string | undefined): Promise<void> {
  if (named !== undefined) await createSchema(client, named);
  const current = await currentSchema(client);
  if (current === null || (named !== undefined && current !== named)) {
    const which = named === undefined ? "any schema on its search_path" : `the schema "${named}"`;
    throw new SetupError(`The role in DATABASE_URL cannot use ${which}: give it a schema that it owns.`);
  }
  const { rows } = await client.query(
    "SELECT nspname AS name FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE pg_class.oid = to_regclass('feed_clock')",
  );
  const found = rows[0]?.name ?? current;
  if (found === current) return;
  throw new SetupError(
    `Assent's tables are in the schema "${found}", but DATABASE_URL leads to "${current}". ` +
      `Put ${schemaParameter(found)} in it to use them. A second installation needs a database of its own.`,
  );
}

export function schemaParameter(name: string): string {
  return `schema=${encodeURIComponent(name)}`;
}

async function createSchema(client: pg.Client, name: string): Promise<void> {
  // With IF NOT EXISTS, a role that may not create schemas would be refused even the one that it has.
  if ((await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [name])).rowCount) return;
  await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(name)}`).catch((error: unknown) => {
    throw new SetupError(`The schema "${name}" does not exist, and cannot be created: ${messageOf(error)}.`);
  });
}
