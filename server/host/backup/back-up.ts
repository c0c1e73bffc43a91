import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import pg from "pg";
import { clientPrograms, type ProgramOptions } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { checkServer, hasMigrations } from "../../db/postgres/migrate";
import { messageOf, SetupError } from "../../machine/setup-error";

/**
 * Writes the database, as it is at one moment, to a new file, which gets its name only once it is whole. It leaves out
 * the schemas of other applications, and gives their names.
 */
export async function backUp(url: string, file: string, options: ProgramOptions = {}): Promise<string[]> {
  if (existsSync(file)) throw new SetupError(`${file} exists already: give the backup another name.`);
  const { major, leftOut } = await withConnection(url, async (client) => {
    if (!(await hasMigrations(client))) throw new SetupError("This database holds no Assent: check DATABASE_URL.");
    return { major: await checkServer(client), leftOut: await foreignSchemas(client) };
  });
  const run = await clientPrograms(url, major, options);

  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    writeFileSync(draft, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw new SetupError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
  try {
    const exclusions = leftOut.map((name) => `--exclude-schema=${pg.escapeIdentifier(name)}`);
    await run("pg_dump", ["--format=custom", `--file=${draft}`, ...exclusions]);
    renameSync(draft, file);
    return leftOut;
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * The schemas that the role cannot use, or in whose tables it has no right at all, so that Assent cannot have written
 * there. If the role may write a table and not read it, its schema stays in, and the backup fails rather than lose it.
 */
async function foreignSchemas(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(`
    SELECT nspname AS name FROM pg_namespace n
    WHERE nspname !~ '^(pg_|information_schema$)' AND nspname <> current_schema() AND (
      NOT has_schema_privilege(n.oid, 'USAGE') OR (
        SELECT NOT bool_or(has_any_column_privilege(c.oid, 'SELECT, INSERT, UPDATE')) FROM pg_class c
        WHERE relnamespace = n.oid AND relkind IN ('r', 'p')))
    ORDER BY 1`);
  return rows.map(({ name }) => name);
}
