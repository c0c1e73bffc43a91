import { Prisma } from "../store/generated/client";
import { type JobChange, netChanges } from "./change";

/** The `WITH` clauses, all named `job_…`, that apply `changes` as part of a larger statement. Their text is constant. */
export function jobClauses(changes: readonly JobChange[]): Prisma.Sql {
  // The payload travels as text, so that PostgreSQL stores it without decoding its strings.
  const rows = netChanges(changes).map((change) =>
    change.type === "add" ? { ...change, payload: JSON.stringify(change.payload) } : change,
  );
  return Prisma.sql`
    job_change AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS change(type text, kind text, key text, "instanceId" bigint, connection text, lane text, payload text,
                  "runAt" float8, stopped boolean)
    ), job_added AS (
      INSERT INTO job (kind, key, instance_id, connection, lane, payload, run_at, stopped)
      SELECT kind, key, "instanceId", connection, lane, payload::json,
             coalesce(to_timestamp("runAt" / 1000), date_trunc('milliseconds', now())), stopped IS TRUE
      FROM job_change WHERE type = 'add'
      ON CONFLICT (key) DO UPDATE SET
        id = excluded.id, kind = excluded.kind, connection = excluded.connection, lane = excluded.lane,
        payload = excluded.payload, run_at = excluded.run_at, stopped = excluded.stopped, attempts = 0, leased = false
    ), job_dropped AS (
      DELETE FROM job WHERE key = ANY (ARRAY(SELECT key FROM job_change WHERE type = 'drop'))
    ), job_hurried AS (
      UPDATE job SET
        stopped = stopped OR key IN (SELECT key FROM job_change WHERE type = 'stop'),
        run_at = CASE WHEN leased THEN run_at ELSE least(run_at, date_trunc('milliseconds', now())) END
      WHERE key = ANY (ARRAY(SELECT key FROM job_change WHERE type IN ('stop', 'hurry')))
    )`;
}

/** Applies changes outside an action's own write. The worker finds them at its next poll. */
export async function changeJobs(tx: Prisma.TransactionClient, changes: readonly JobChange[]): Promise<void> {
  await tx.$executeRaw`WITH ${jobClauses(changes)} SELECT`;
}
