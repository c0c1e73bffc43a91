import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import tls from "node:tls";
import { promisify } from "node:util";
import pg from "pg";
import { messageOf, SetupError } from "../../machine/setup-error";
import { withTemporaryFile } from "../../machine/temporary-file";
import { driverAddress } from "../client/address";
import { requireClientPrograms } from "./programs";

export interface ProgramOptions {
  programsFolder?: string | undefined;
  signal?: AbortSignal;
}

/** Runs a program against one database, and returns its output. */
export type RunProgram = (name: "pg_dump" | "pg_restore", words: string[]) => Promise<string>;

/**
 * Uses the programs of the server's own major version, since a newer pg_dump writes files that this server cannot
 * restore.
 */
export async function clientPrograms(url: string, major: number, options: ProgramOptions): Promise<RunProgram> {
  const folder = await requireClientPrograms({ folder: options.programsFolder, major });
  const variables = connectionVariables(url);

  async function run(name: string, words: string[], more?: Record<string, string>): Promise<string> {
    const env = { ...process.env, ...variables, ...more, LC_ALL: "C", TZ: "UTC" };
    const settings = { env, signal: options.signal, maxBuffer: 2 ** 28 };
    const { stdout } = await promisify(execFile)(join(folder, name), ["--no-password", ...words], settings).catch(
      (error: { stderr?: string }) => {
        throw new SetupError(error.stderr?.trim() || `${name} failed: ${messageOf(error)}`);
      },
    );
    return stdout;
  }

  if (!variables.PGSSLMODE?.startsWith("verify") || variables.PGSSLROOTCERT) return run;
  // libpq trusts no certificate authority by default, so it is given those that Assent's own connections trust.
  return (name, words) => withTemporaryFile(trustedAuthorities(), (path) => run(name, words, { PGSSLROOTCERT: path }));
}

/**
 * The PG* variables for a database address, read as Assent's own driver reads it. Variables are used because anyone on
 * the machine can read a command line, and because libpq refuses an address with another client's parameters.
 */
export function connectionVariables(url: string): Record<string, string> {
  const address = driverAddress(url);
  const { host, port, user, password, database, ssl } = new pg.Client(address);
  const given = Object.fromEntries(new URL(address).searchParams);
  const variables = {
    PGHOST: host,
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: password,
    PGDATABASE: database,
    PGOPTIONS: given.options,
    PGSSLMODE: ssl ? sslModeOf(ssl) : given.sslmode,
    PGSSLROOTCERT: given.sslrootcert,
    PGSSLCERT: given.sslcert,
    PGSSLKEY: given.sslkey,
    PGCONNECT_TIMEOUT: "10",
  };
  return Object.fromEntries(Object.entries(variables).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** The mode that checks as much as the driver does. For example, the driver verifies under `require`, and libpq does not. */
function sslModeOf(ssl: true | tls.ConnectionOptions): string {
  if (ssl === true) return "verify-full";
  if (ssl.rejectUnauthorized === false) return "require";
  return ssl.checkServerIdentity ? "verify-ca" : "verify-full";
}

function trustedAuthorities(): string {
  // From Node 22.15, this also lists the system's certificates, if Node was told to use them.
  const { getCACertificates } = tls as { getCACertificates?: () => string[] };
  if (getCACertificates) return getCACertificates().join("\n");
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  return [...tls.rootCertificates, extra && existsSync(extra) ? readFileSync(extra, "utf8") : ""].join("\n");
}
