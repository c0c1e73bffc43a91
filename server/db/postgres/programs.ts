import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { requireProgram } from "../../machine/install";
import { condaPrefix, findProgram, pathFolders, versionedFolders } from "../../machine/programs";
import { SetupError } from "../../machine/setup-error";

export const OLDEST_MAJOR = 15;
/** Homebrew has no formula without a version. */
const BREW_MAJOR = 17;

interface Wanted {
  /** The only folder to look in. */
  folder?: string | undefined;
  /** The major version required. Data made by one major version cannot be opened by another. */
  major?: number | undefined;
}

interface ProgramSet {
  title: string;
  /** The first program is run with `--version` to check the whole set. */
  programs: [string, ...string[]];
  apt: string;
  otherwise: string;
}

const server: ProgramSet = {
  title: "PostgreSQL",
  programs: ["postgres", "initdb", "pg_ctl"],
  apt: "postgresql",
  otherwise: "set ASSENT_POSTGRES_BIN to the folder of its programs, or DATABASE_URL to a server of your own",
};

const client: ProgramSet = {
  title: "The client of PostgreSQL",
  programs: ["pg_dump", "pg_restore"],
  apt: "postgresql-client",
  otherwise: "set ASSENT_POSTGRES_BIN to the folder of its pg_dump and pg_restore",
};

/** The folder that holds `postgres`, `initdb` and `pg_ctl`. */
export function requirePostgres(wanted: Wanted): Promise<string> {
  return requireProgramSet(server, wanted);
}

/** The folder that holds `pg_dump` and `pg_restore`. */
export function requireClientPrograms(wanted: Wanted): Promise<string> {
  return requireProgramSet(client, wanted);
}

async function requireProgramSet(
  { title, programs, apt, otherwise }: ProgramSet,
  { folder, major }: Wanted,
): Promise<string> {
  const version = major ?? `${OLDEST_MAJOR} or later`;
  const suits = (candidate: string): boolean => {
    const found = majorIn(candidate, programs);
    return major ? found === major : found >= OLDEST_MAJOR;
  };

  if (folder) {
    if (suits(folder)) return folder;
    throw new SetupError(
      `ASSENT_POSTGRES_BIN is ${folder}, which does not hold the programs of PostgreSQL ${version}.`,
    );
  }
  return requireProgram({
    name: `${title} ${version}`,
    find: () => usualFolders().find(suits),
    apt: [major ? `${apt}-${major}` : apt],
    brew: [`postgresql@${major ?? BREW_MAJOR}`],
    conda: major ? `postgresql=${major}` : "postgresql",
    otherwise,
  });
}

function usualFolders(): string[] {
  const brew = findProgram(["brew"]);
  return [
    ...versionedFolders("/usr/lib/postgresql", /^\d+$/),
    ...versionedFolders("/usr", /^pgsql-\d+$/),
    ...pathFolders(),
    ...(brew ? versionedFolders(`${dirname(brew)}/../opt`, /^postgresql@/) : []),
    ...versionedFolders(condaPrefix, /^postgresql/),
  ];
}

/** The major version of the programs in `folder`, or 0 if any is missing or the version cannot be read. */
function majorIn(folder: string, programs: ProgramSet["programs"]): number {
  if (!programs.every((name) => findProgram([name], [folder]))) return 0;
  const { stdout } = spawnSync(join(folder, programs[0]), ["--version"], { encoding: "utf8", cwd: "/" });
  return Number(/\) (\d+)/.exec(stdout ?? "")?.[1] ?? 0);
}
