import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { isRoot } from "../../machine/programs";
import { SetupError } from "../../machine/setup-error";
import { requirePostgres } from "./programs";

/** PostgreSQL refuses to run as root, so root runs it as `nobody`. */
export const NOBODY = 65534;

/** A folder with PostgreSQL's `data`, `password` and `log`, and the programs that can open it. */
export interface Cluster {
  folder: string;
  programs: string;
}

/** Opens the cluster in `folder`, making it if there is none. */
export async function openCluster(folder: string, programsFolder?: string): Promise<Cluster> {
  const versionFile = join(folder, "data/PG_VERSION");
  const major = fs.existsSync(versionFile) ? Number(fs.readFileSync(versionFile, "utf8")) : undefined;
  const cluster = { folder, programs: await requirePostgres({ folder: programsFolder, major }) };
  if (!major) await create(cluster);
  return cluster;
}

/**
 * Creates the cluster in a temporary folder and renames it, so that an interrupted or racing start leaves no partial
 * one.
 */
async function create({ folder, programs }: Cluster): Promise<void> {
  const draft = { folder: fs.mkdtempSync(`${folder}-new-`), programs };
  const passwordFile = join(draft.folder, "password");
  try {
    fs.writeFileSync(passwordFile, randomBytes(24).toString("hex"), { mode: 0o600 });
    if (isRoot) for (const path of [draft.folder, passwordFile]) fs.chownSync(path, NOBODY, NOBODY);
    await runProgram(draft, "initdb", [
      "--username=assent",
      `--pwfile=${pathForPostgres(draft, "password")}`,
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      "--locale=C",
      // Under plain C, only ASCII letters have a case.
      `--lc-ctype=${process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"}`,
    ]);
    if (!fs.existsSync(folder)) fs.renameSync(draft.folder, folder);
  } finally {
    fs.rmSync(draft.folder, { recursive: true, force: true });
  }
}

/** The server that last ran on this cluster, unless it stopped cleanly. It may have been killed since. */
export function lastServer(folder: string): { pid: number; url: string } | undefined {
  try {
    const [pid, , , port] = fs.readFileSync(join(folder, "data/postmaster.pid"), "utf8").split("\n");
    const password = fs.readFileSync(join(folder, "password"), "utf8");
    return port ? { pid: Number(pid), url: `postgresql://assent:${password}@127.0.0.1:${port}/postgres` } : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Starts a program in its own process group: Ctrl-C must not stop the database before Assent has drained. */
export function spawnProgram(cluster: Cluster, name: string, words: string[]): ChildProcess {
  const log = fs.openSync(join(cluster.folder, "log"), "a", 0o600);
  const folder = fs.openSync(cluster.folder, "r");
  try {
    return spawn(join(cluster.programs, name), ["-D", pathForPostgres(cluster, "data"), ...words], {
      cwd: "/",
      env: { PATH: process.env.PATH, LC_ALL: "C" } as unknown as NodeJS.ProcessEnv,
      detached: true,
      stdio: ["ignore", log, log, folder],
      ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    });
  } finally {
    fs.closeSync(log);
    fs.closeSync(folder);
  }
}

export async function runProgram(cluster: Cluster, name: string, words: string[]): Promise<void> {
  const [status] = await once(spawnProgram(cluster, name, words), "exit").catch((error: Error) => {
    throw new SetupError(`PostgreSQL's ${name} in ${cluster.programs} cannot be run: ${error.message}.`);
  });
  if (status !== 0) throw failure(cluster, `PostgreSQL's ${name} failed`);
}

export function failure({ folder }: Cluster, what: string): SetupError {
  const lastLines = fs.readFileSync(join(folder, "log"), "utf8").trim().split("\n").slice(-4);
  return new SetupError(`${what} in ${folder}:\n  ${lastLines.join("\n  ")}`);
}

/**
 * `nobody` may not walk through root's private folders. It is handed the cluster's folder already open, as
 * descriptor 3, so the data can lie anywhere and no permission has to be widened.
 */
function pathForPostgres({ folder }: Cluster, name: string): string {
  return join(isRoot && process.platform === "linux" ? "/proc/self/fd/3" : folder, name);
}
