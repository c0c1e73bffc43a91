import { execFileSync } from "node:child_process";
import { onTestFinished, vi } from "vitest";
import { withConnection } from "../../server/db/postgres/connection";
import { migrate } from "../../server/db/postgres/migrate";
import { requirePostgres } from "../../server/db/postgres/programs";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import type { Assent } from "../../server/host/assent";
import { emptyDatabase } from "./database";
import { startNetwork } from "./network";
import { startReplica } from "./replica";

// The ways in which a database goes back in time. None of them tells Assent.

/** Dumps a database. Each call of the result gives the address of a new database that holds that dump. */
export async function restorePoint(url: string): Promise<() => Promise<string>> {
  const programs = await requirePostgres({ folder: process.env.ASSENT_POSTGRES_BIN });
  const dump = execFileSync(`${programs}/pg_dump`, ["--no-owner", url]);
  return async () => {
    const copy = await emptyDatabase();
    execFileSync(`${programs}/psql`, ["--no-psqlrc", "--set=ON_ERROR_STOP=1", copy], { input: dump });
    return copy;
  };
}

export interface FailoverPair {
  /** A migrated database, on the primary until the failover and then on the replica. */
  url: string;
  /** What is committed from now on will be lost. */
  fallBehind(): Promise<void>;
  /** Resolves when this Assent, which keeps running, reaches the promoted replica. */
  failOver(assent: Assent): Promise<void>;
}

/** A primary and its streaming replica, for one test. */
export async function failoverPair(): Promise<FailoverPair> {
  const parameters = { fsync: "off" };
  const primary = await startThrowawayServer(parameters);
  onTestFinished(() => primary.stop());
  await migrate(primary.url);
  const replica = await startReplica(primary.url, parameters);
  onTestFinished(() => replica.stop());
  const network = await startNetwork(primary.url);
  onTestFinished(() => network.close());
  return {
    url: network.url,
    fallBehind: replica.fallBehind,
    async failOver(assent) {
      await replica.promote();
      network.redirect(replica.url);
      await reconnected(assent);
    },
  };
}

/** Ends a private server with no checkpoint, and resolves when it has recovered. */
export async function crash(assent: Assent): Promise<void> {
  const postmaster = async (): Promise<number> =>
    Number.parseInt((await assent.runtime.pool.query("SELECT pg_read_file('postmaster.pid') AS pid")).rows[0].pid, 10);
  const before = await postmaster();
  process.kill(before, "SIGQUIT");
  await vi.waitUntil(async () => (await postmaster().catch(() => before)) !== before, { timeout: 50_000 });
  await reconnected(assent);
}

/** For connections made from now on, `clock_timestamp()` is an hour behind. */
export async function setClockBack(url: string): Promise<void> {
  await withConnection(url, (client) =>
    client.query(`
      CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
        AS $$ SELECT pg_catalog.clock_timestamp() - interval '1 hour' $$;
      ALTER DATABASE ${client.database} SET search_path = public, pg_catalog`),
  );
}

/** Tries every connection of the pool at once, so that no dead one is left for the test to meet. */
async function reconnected({ runtime: { pool } }: Assent): Promise<void> {
  const tryAll = (): Promise<unknown> =>
    Promise.all(Array.from({ length: pool.totalCount + 1 }, () => pool.query("SELECT")));
  await vi.waitFor(tryAll, { timeout: 50_000 });
}
