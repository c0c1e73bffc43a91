import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { messageOf, SetupError } from "../../machine/setup-error";
import { requireClientPrograms } from "./programs";

export interface ProgramOptions {
  programsFolder?: string | undefined;
  signal?: AbortSignal;
}

/** Runs a program against one database, and gives what it printed. */
export type RunProgram = (name: "pg_dump" | "pg_restore", words: string[]) => Promise<string>;

/** The programs are those of the server's own version: a newer pg_dump writes what that server cannot take back. */
export async function clientPrograms(url: string, major: number, options: ProgramOptions): Promise<RunProgram> {
  const folder = await requireClientPrograms({ folder: options.programsFolder, major });
  const env = { ...process.env, ...connectionVariables(url), LC_ALL: "C", TZ: "UTC" };
  return async (name, words) => {
    const settings = { env, signal: options.signal, maxBuffer: 2 ** 28 };
    const { stdout } = await promisify(execFile)(join(folder, name), ["--no-password", ...words], settings).catch(
      (error: { stderr?: string }) => {
        throw new SetupError(error.stderr?.trim() || `${name} failed: ${messageOf(error)}`);
      },
    );
    return stdout;
  };
}

/**
 * The address as Assent's own driver reads it. It travels in the environment, since anyone on the machine can read a
 * command line, and since these programs refuse an address with a parameter that is meant for another client.
 */
export function connectionVariables(url: string): Record<string, string> {
  const { host, port, user, password, database, ssl } = new pg.Client(url);
  const given = Object.fromEntries(new URL(url).searchParams);
  const variables = {
    PGHOST: host,
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: password,
    PGDATABASE: database,
    PGOPTIONS: given.options,
    PGSSLMODE: given.sslmode?.replace("no-verify", "require") ?? process.env.PGSSLMODE ?? (ssl ? "require" : undefined),
    PGSSLROOTCERT: given.sslrootcert,
    PGSSLCERT: given.sslcert,
    PGSSLKEY: given.sslkey,
    PGCONNECT_TIMEOUT: "10",
  };
  return Object.fromEntries(Object.entries(variables).filter((entry): entry is [string, string] => Boolean(entry[1])));
}
