import type pg from "pg";

// A restore, a copy or a failover can lose commits whose calls the services have carried out. The table `lineage`
// records which database Assent last ran on, as the SQL function `present_lineage` identifies it.
// A restart or a crash changes none of this.

const now = "date_trunc('milliseconds', now())";
const keyPrefix = "restored:";

const isUnnoticed = "recorded <> present_lineage(xmin, tableoid)";
const withUnnoticed = `restores + CASE WHEN ${isUnnoticed} THEN 1 ELSE 0 END,
  CASE WHEN ${isUnnoticed} THEN now() ELSE restored_at END`;

/** SQL for how often the database has been restored, and when it last was. It counts a restore not yet noticed too. */
export const restoreCount = `SELECT * FROM (SELECT ${withUnnoticed} FROM lineage) AS counted (restores, restored_at)`;

/** An upper bound on the requests that can have been started in this time: 100,000 at once, and 100 more each second. */
export function mostLostIn(seconds: number): number {
  return 100_000 + Math.ceil(100 * Math.max(0, seconds));
}

/** The key of the job that sends `NoteRestore` to a request. */
export function restoreJobKey(request: string): string {
  return keyPrefix + request;
}

/**
 * SQL that is true if the database was restored and this `process_instance` row has not had `NoteRestore` yet. Only a
 * flow with commands needs to know. The check is a function so that other flows do not even open its tables.
 */
export const isRestored = `CASE WHEN has_commands THEN is_restored('${keyPrefix}' || id) END`;

/**
 * SQL that adds a `restored` job for each open request. Pending jobs of service commands and undos become `restored`
 * jobs too, so they are not sent and their leases end. The request sends those calls again once an owner has compared
 * it with the services.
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

/**
 * Detects a restore, and holds the open requests if there was one. It runs before every claim of jobs, outside any
 * savepoint. On a new installation it only records the lineage.
 */
export const followLineage = `
  WITH changed AS (
    UPDATE lineage SET recorded = present_lineage(pg_current_xact_id()::xid, tableoid), (restores, restored_at) = (${withUnnoticed})
    WHERE recorded IS DISTINCT FROM present_lineage(xmin, tableoid) RETURNING 1
  ), ${holdRequests("EXISTS (SELECT FROM changed) AND (SELECT recorded IS NOT NULL FROM lineage)")}`;

/** Holds the open requests of a database that has just been restored. The backup may predate the `lineage` table. */
export async function noteRestore(client: pg.Client): Promise<void> {
  await client.query(`WITH ${holdRequests("true")}`);
  if (await hasLineage(client)) {
    // Clear the recorded lineage, so that `followLineage` does not also hold the requests that start from now on.
    await client.query("UPDATE lineage SET recorded = NULL, restores = restores + 1, restored_at = now()");
  } else {
    // The backup is from release 0.1.0. The state is edited as text because jsonb would reorder the keys of a call's
    // input, and a service expects the same bytes again.
    await client.query(`
      UPDATE process_instance SET state = regexp_replace(state::text, '^\\s*\\{', '{"hasLostKeys":true,')::json
      WHERE ended_at IS NULL`);
  }
}

/** Holds the open requests of a database whose files are known to be a copy. It may have no tables yet. */
export async function noteCopy(client: pg.Client): Promise<void> {
  if (await hasLineage(client)) await noteRestore(client);
}

async function hasLineage(client: pg.Client): Promise<boolean> {
  return (await client.query("SELECT WHERE to_regclass('lineage') IS NOT NULL")).rowCount === 1;
}
