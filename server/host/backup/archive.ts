import type { RunProgram } from "../../db/postgres/client-programs";
import { messageOf, SetupError } from "../../machine/setup-error";

/** What a backup file holds, as `pg_restore --list` tells it. */
export interface Archive {
  takenAt: Date;
  /** The schema of Assent's tables. */
  schema: string;
  /** One line for each object, such as `5; 2615 16385 SCHEMA - business keeper`. */
  entries: string[];
}

export async function readArchive(run: RunProgram, file: string): Promise<Archive> {
  const contents = await run("pg_restore", ["--list", file]).catch((error: unknown) => {
    throw new SetupError(`${file} cannot be read as a backup.\n${messageOf(error)}`);
  });
  const [, day, time] = /Archive created at (\S+) (\S+)/.exec(contents) ?? [];
  const [, schema] = / TABLE (?!DATA )(.+) feed_clock /.exec(contents) ?? [];
  if (schema === undefined) throw new SetupError(`${file} is not a backup of Assent.`);
  return {
    takenAt: new Date(`${day}T${time}Z`),
    schema,
    entries: contents.split("\n").filter((line) => /^\d/.test(line)),
  };
}

export function hasTablesIn({ entries }: Archive, schema: string): boolean {
  return entries.some((entry) => descriptionOf(entry).startsWith(`TABLE DATA ${schema} `));
}

/**
 * The entries to restore into a database that has these schemas already. An administrator may have made the schemas
 * and installed the extensions, and then the role can neither create them again nor comment on them.
 */
export function entriesFor({ entries }: Archive, schemas: string[]): string[] {
  const skipped = [
    "COMMENT - EXTENSION ",
    ...schemas.flatMap((name) => [`SCHEMA - ${name} `, `COMMENT - SCHEMA ${name} `]),
  ];
  return entries.filter((entry) => !skipped.some((start) => descriptionOf(entry).startsWith(start)));
}

function descriptionOf(entry: string): string {
  return entry.replace(/^\d+; \d+ \d+ /, "");
}
