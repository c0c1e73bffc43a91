import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { requireProgram } from "../machine/install";
import { condaPrefix, findProgram, pathFolders, versionedFolders } from "../machine/programs";
import { SetupError } from "../machine/setup-error";

export const OLDEST_MAJOR = 15;
/** Homebrew has no formula without a version. */
const BREW_MAJOR = 17;

interface Wanted {
  /** The only folder to look in. */
  folder?: string | undefined;
  /** The version that made the data, which no other can open. */
  major?: number | undefined;
}

/** The folder that holds `postgres`, `initdb` and `pg_ctl`. */
export async function requirePostgres({ folder, major }: Wanted): Promise<string> {
  const name = major ? `PostgreSQL ${major}` : `PostgreSQL ${OLDEST_MAJOR} or later`;
  const suits = (candidate: string): boolean => {
    const found = majorIn(candidate);
    return major ? found === major : found >= OLDEST_MAJOR;
  };

  if (folder) {
    if (suits(folder)) return folder;
    throw new SetupError(`ASSENT_POSTGRES_BIN is ${folder}, which does not hold the programs of ${name}.`);
  }
  return requireProgram({
    name,
    find: () => usualFolders().find(suits),
    apt: [major ? `postgresql-${major}` : "postgresql"],
    brew: [`postgresql@${major ?? BREW_MAJOR}`],
    conda: major ? `postgresql=${major}` : "postgresql",
    otherwise: "set ASSENT_POSTGRES_BIN to the folder of its programs, or DATABASE_URL to a server of your own",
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

/** Zero where the folder holds no working server. */
function majorIn(folder: string): number {
  if (!["postgres", "initdb", "pg_ctl"].every((name) => findProgram([name], [folder]))) return 0;
  const { stdout } = spawnSync(`${folder}/postgres`, ["--version"], { encoding: "utf8", cwd: "/" });
  return Number(/\) (\d+)/.exec(stdout ?? "")?.[1] ?? 0);
}
