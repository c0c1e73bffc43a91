import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { clientPrograms, type ProgramOptions } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { checkServer, hasMigrations } from "../../db/postgres/migrate";
import { messageOf, SetupError } from "../../machine/setup-error";

/** Writes the whole database, as it is at one moment, to a new file. The file gets its name only once it is whole. */
export async function backUp(url: string, file: string, options: ProgramOptions = {}): Promise<void> {
  if (existsSync(file)) throw new SetupError(`${file} exists already: give the backup another name.`);
  const major = await withConnection(url, async (client) => {
    if (!(await hasMigrations(client))) throw new SetupError("This database holds no Assent: check DATABASE_URL.");
    return checkServer(client);
  });
  const run = await clientPrograms(url, major, options);

  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    writeFileSync(draft, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw new SetupError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
  try {
    await run("pg_dump", ["--format=custom", `--file=${draft}`]);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
