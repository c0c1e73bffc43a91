import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { migrate, migrationsFolder, readMigrations } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { SetupError } from "../../server/machine/setup-error";
import { schemaDiff } from "./schema-diff";

const FIRST = "0001_tables";

/** Writes what the schema has and the migrations lack as the next migration, or with `--rewrite` as the first. */
export async function writeMigration(label = ""): Promise<void> {
  if (!/^(--rewrite|[a-z][a-z0-9_]*)$/.test(label)) {
    throw new SetupError("Name the migration, as in: npm run migration -- add_reminders");
  }
  const rewrite = label === "--rewrite";
  const earlier = rewrite ? [] : readMigrations();
  const number = Number.parseInt(earlier.at(-1)?.name ?? "0", 10) + 1;
  const name = rewrite ? FIRST : `${String(number).padStart(4, "0")}_${label}`;

  const server = await startThrowawayServer();
  try {
    await migrate(server.url, earlier);
    const sql = await schemaDiff(server.url);
    if (!sql) return console.log("The migrations already agree with the schema.");
    mkdirSync(join(migrationsFolder, name), { recursive: true });
    writeFileSync(join(migrationsFolder, name, "migration.sql"), sql);
    console.log(`Wrote prisma/migrations/${name}/migration.sql`);
  } finally {
    await server.stop();
  }
}
