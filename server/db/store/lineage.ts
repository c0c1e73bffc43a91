import type pg from "pg";

// A restore, a copy or a failover can lose commits whose calls the services have carried out. The table `lineage`
// records which database Assent last ran on, so that it can tell. A restart or a crash changes none of this.

/**
 * Names the database, given the transaction that wrote the row of `lineage`. Loading a dump writes that row anew,
 * into a new table. A copy of a database has another oid. Recovery and promotion begin a new WAL timeline.
 */
function lineageAfter(transaction: string): string {
  return `concat_ws(' ', ${transaction}, lineage.tableoid,
    (SELECT oid FROM pg_database WHERE datname = current_database()), left(pg_walfile_name(pg_current_wal_lsn()), 8))`;
}

const present = lineageAfter("lineage.xmin");
const now = "date_trunc('milliseconds', now())";
const keyPrefix = "restored:";

/** The key of the job that tells a request of a restore. */
export function restoreJobKey(request: string): string {
  return keyPrefix + request;
}

/** SQL for whether the row of `process_instance` has yet to be told of a restore. */
export const isRestored = `(
  (SELECT recorded <> ${present} FROM lineage)
  OR EXISTS (SELECT FROM job WHERE key = '${keyPrefix}' || process_instance.id))`;

/**
 * Gives each open request a job that tells it. The jobs of commands and undos become such jobs too, which voids their
 * claims. The request starts those calls again once an owner has compared.
 */
function holdRequests(condition: string): string {
  return `
    held AS (
      UPDATE job SET kind = 'restored', connection = NULL, leased = false, run_at = ${now}
      WHERE ${condition} AND kind = 'call' AND payload->>'reads' = 'false')
    INSERT INTO job (kind, key, instance_id, payload, run_at)
    SELECT 'restored', '${keyPrefix}' || id, id, '{}', ${now}
    FROM process_instance WHERE ${condition} AND ended_at IS NULL
    ON CONFLICT (key) DO NOTHING`;
}

/** Runs before every claim of jobs, outside any savepoint. On a new installation it only records the lineage. */
export const followLineage = `
  WITH changed AS (
    UPDATE lineage SET recorded = ${lineageAfter("pg_current_xact_id()::xid")}
    WHERE recorded IS DISTINCT FROM ${present} RETURNING 1
  ), ${holdRequests("EXISTS (SELECT FROM changed) AND (SELECT recorded IS NOT NULL FROM lineage)")}`;

/** For a database that has just been restored. Its backup may be older than the table `lineage`. */
export async function noteRestore(client: pg.Client): Promise<void> {
  await client.query(`WITH ${holdRequests("true")}`);
  // With nothing recorded, the requests that are started from now on are not taken for restored ones.
  await client.query(`
    DO $$ BEGIN
      IF to_regclass('lineage') IS NOT NULL THEN UPDATE lineage SET recorded = NULL; END IF;
    END $$`);
}
