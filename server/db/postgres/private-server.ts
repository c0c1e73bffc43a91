import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import pg from "pg";
import { makeDataFolder } from "../../machine/data-folder";
import { freePort } from "../../machine/free-port";
import { SetupError } from "../../machine/setup-error";
import { type Cluster, failure, lastServer, openCluster, runProgram, spawnProgram } from "./cluster";
import { connect } from "./connection";

const OWNER_LOCK = 72707370;
const CANNOT_CONNECT_NOW = "57P03";
/** A killed server's backends keep its shared memory for a moment, and launches fail until they are gone. */
const MOST_LAUNCHES = 20;

export interface PrivateServer {
  url: string;
  /** Resolves with the cause if the server died and could not be brought back. */
  lost: Promise<unknown>;
  stop(): Promise<void>;
}

export interface PrivateServerOptions {
  dataDir: string;
  programsFolder?: string | undefined;
  /** Settings for postgresql.conf. */
  parameters?: Record<string, string>;
}

/**
 * Runs PostgreSQL on `dataDir`, on loopback, and brings it back if it dies.
 *
 * The server belongs to whoever holds an advisory lock in it. That lock goes with its holder's connection, so a
 * server left behind by `kill -9` is taken over, while one whose Assent is alive turns a second start away.
 */
export async function startPrivateServer(options: PrivateServerOptions): Promise<PrivateServer> {
  const { dataDir, programsFolder } = options;
  makeDataFolder(dataDir);
  const cluster = await openCluster(clusterFolder(dataDir), programsFolder);

  let owner = await takeOwnership(cluster, await freePort(), options);
  let reviving: Promise<unknown> | undefined;
  let stopping = false;

  const lost = new Promise<unknown>((reportLost) => {
    const watch = (): void => {
      owner.client.once("end", () => {
        if (stopping) return;
        // On the same port, because pools hold the address.
        reviving = takeOwnership(cluster, owner.client.port, options).then((revived) => {
          owner = revived;
          reviving = undefined;
          watch();
        });
        reviving.catch(reportLost);
      });
    };
    watch();
  });

  // Stops PostgreSQL at once when the process exits without calling `stop`. It recovers at its next start.
  const halt = (): void => {
    const server = lastServer(cluster.folder);
    if (server && !reviving) process.kill(server.pid, "SIGQUIT");
  };
  process.once("exit", halt);

  return {
    url: owner.url,
    lost,
    async stop(): Promise<void> {
      stopping = true;
      process.off("exit", halt);
      const [revival] = await Promise.allSettled([reviving]);
      if (revival.status === "fulfilled") await runProgram(cluster, "pg_ctl", ["stop", "--mode=fast", "--silent"]);
      await owner.client.end();
    },
  };
}

/** The address of the server that a running Assent has on `dataDir`, for a command that uses it without owning it. */
export async function runningServerUrl(dataDir: string): Promise<string | undefined> {
  const session = await tryConnect(clusterFolder(dataDir));
  if (typeof session === "string") return undefined;
  await session.client.end();
  return session.url;
}

export function clusterFolder(dataDir: string): string {
  return join(dataDir, "postgres");
}

interface Session {
  url: string;
  client: pg.Client;
}

async function takeOwnership(
  cluster: Cluster,
  port: number,
  { dataDir, parameters }: PrivateServerOptions,
): Promise<Session> {
  const session = await connectOrLaunch(cluster, {
    listen_addresses: "127.0.0.1",
    port: String(port),
    unix_socket_directories: "",
    ...parameters,
  });
  const { rows } = await session.client.query("SELECT pg_try_advisory_lock($1) AS owned", [OWNER_LOCK]);
  if (rows[0].owned) return session;
  await session.client.end();
  throw new SetupError(`Another Assent is using ${dataDir}: stop it, or set ASSENT_DATA_DIR to another folder.`);
}

/** Connects to the cluster's server, launching one if none answers. PostgreSQL itself lets only one run. */
async function connectOrLaunch(cluster: Cluster, parameters: Record<string, string>): Promise<Session> {
  const words = Object.entries(parameters).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  let server: ChildProcess | undefined;
  for (let launches = 0; ; await pause(25 * (launches + 1))) {
    const session = await tryConnect(cluster.folder);
    if (typeof session !== "string") return session;
    if (session === "recovering" || (server && server.exitCode === null && server.signalCode === null)) continue;
    if (launches++ === MOST_LAUNCHES) throw failure(cluster, "PostgreSQL did not start");
    server = spawnProgram(cluster, "postgres", words);
    server.unref();
  }
}

async function tryConnect(folder: string): Promise<Session | "recovering" | "silent"> {
  const url = lastServer(folder)?.url;
  if (!url) return "silent";
  try {
    return { url, client: await connect(url) };
  } catch (error) {
    return error instanceof pg.DatabaseError && error.code === CANNOT_CONNECT_NOW ? "recovering" : "silent";
  }
}
