import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { NOBODY } from "../../server/db/postgres/cluster";
import { withConnection } from "../../server/db/postgres/connection";
import { clusterFolder, startPrivateServer } from "../../server/db/postgres/private-server";
import { requirePostgres } from "../../server/db/postgres/programs";
import { isRoot } from "../../server/machine/programs";
import { startNetwork } from "./network";

const run = promisify(execFile);

export interface Replica {
  /** The replica's address for the same database as `primaryUrl`. */
  url: string;
  /** Waits until the replica has all that the primary has committed, and then cuts replication off. */
  fallBehind(): Promise<void>;
  promote(): Promise<void>;
  stop(): Promise<void>;
}

/** A streaming replica of a private server, on loopback and in a temporary folder. */
export async function startReplica(primaryUrl: string, parameters: Record<string, string>): Promise<Replica> {
  const programsFolder = await requirePostgres({ folder: process.env.ASSENT_POSTGRES_BIN });
  const dataDir = mkdtempSync(join(tmpdir(), "assent-replica-"));
  const folder = clusterFolder(dataDir);
  const link = await startNetwork(primaryUrl);
  const { password, pathname } = new URL(primaryUrl);

  mkdirSync(folder);
  writeFileSync(join(folder, "password"), password);
  const copying = ["--checkpoint=fast", "--no-sync", "--write-recovery-conf", `--pgdata=${join(folder, "data")}`];
  await run(join(programsFolder, "pg_basebackup"), [...copying, `--dbname=${link.url}`]);
  if (isRoot) await run("chown", ["-R", `${NOBODY}:${NOBODY}`, folder]);
  const server = await startPrivateServer({ dataDir, programsFolder, parameters });
  // Listeners run in order, so this one comes after the server's own.
  process.once("exit", () => rmSync(dataDir, { recursive: true, maxRetries: 3 }));

  async function ask(url: string, query: string): Promise<unknown> {
    return (await withConnection(url, (client) => client.query(`SELECT ${query} AS answer`))).rows[0].answer;
  }

  return {
    url: Object.assign(new URL(server.url), { pathname }).href,
    async fallBehind() {
      const flushed = await ask(primaryUrl, "pg_current_wal_flush_lsn()");
      while (!(await ask(server.url, `pg_last_wal_receive_lsn() >= '${flushed}'`))) await sleep(20);
      link.close();
    },
    async promote() {
      if (!(await ask(server.url, "pg_promote()"))) throw new Error("Expected the replica to be promoted in a minute");
    },
    async stop() {
      link.close();
      await server.stop();
    },
  };
}
