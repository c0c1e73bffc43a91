import { defineClauses, type Row, timeOf } from "./clauses";
import { type JobChange, netChanges, weightOf } from "./job-change";

type Name = "jobsAdded" | "jobsDropped" | "jobsEnded" | "jobsHurried";

const now = "date_trunc('milliseconds', now())";

// Jobs are found by a join and not by `= ANY`, which the planner takes for ten look-ups. The table holds few live rows
// among many dead ones, and ten look-ups would seem dearer than a scan.
export const jobClauses = defineClauses<Name>({
  jobsAdded: {
    columns: {
      kind: "text",
      key: "text",
      instanceId: "bigint",
      connection: "text",
      extension: "text",
      weight: "int",
      lane: "text",
      payload: "text",
      runAt: "timestamptz",
      stopped: "boolean",
      leaseMs: "int",
    },
    sql: (rows) => `
      INSERT INTO job (kind, key, instance_id, connection, extension, weight, lane, payload, stopped, leased, in_block, attempts, run_at)
      SELECT kind, key, "instanceId", connection, extension, weight, lane, payload::json, stopped IS TRUE,
             "leaseMs" IS NOT NULL, "leaseMs" IS NOT NULL AND connection IS NOT NULL, num_nonnulls("leaseMs"),
             coalesce(clock_timestamp() + "leaseMs" * interval '1 millisecond', "runAt", ${now})
      FROM ${rows}
      ON CONFLICT (key) DO UPDATE SET
        id = excluded.id, kind = excluded.kind, connection = excluded.connection, lane = excluded.lane,
        extension = excluded.extension, weight = excluded.weight,
        payload = excluded.payload, run_at = excluded.run_at, stopped = excluded.stopped,
        attempts = excluded.attempts, leased = excluded.leased, in_block = excluded.in_block
      RETURNING id, key, stopped, weight, leased`,
    reply: `
      j.id, key, stopped, weight, i.id::text AS installation, connections_revision AS "connectionsRevision"
      FROM "jobsAdded" j, installation i WHERE leased`,
  },
  jobsDropped: {
    columns: { key: "text" },
    sql: (rows) => `DELETE FROM job USING ${rows} WHERE job.key = r.key`,
  },
  jobsEnded: {
    columns: { id: "bigint" },
    sql: (rows) => `DELETE FROM job USING ${rows} WHERE job.id = r.id`,
  },
  jobsHurried: {
    columns: { key: "text", stops: "boolean" },
    sql: (rows) => `
      UPDATE job SET
        stopped = stopped OR stops,
        run_at = CASE WHEN leased THEN run_at ELSE least(run_at, ${now}) END
      FROM ${rows} WHERE job.key = r.key`,
  },
});

export function jobRows(changes: readonly JobChange[]): Record<Name, Row[]> {
  const rows: Record<Name, Row[]> = { jobsAdded: [], jobsDropped: [], jobsEnded: [], jobsHurried: [] };
  for (const change of netChanges(changes)) {
    if (change.type === "add") {
      const { kind, key, instanceId, connection, extension, lane, stopped, leaseMs } = change;
      const [payload, runAt] = [JSON.stringify(change.payload), timeOf(change.runAt)];
      const weight = weightOf(payload, change.loads);
      rows.jobsAdded.push({
        kind,
        key,
        instanceId,
        connection,
        extension,
        weight,
        lane,
        payload,
        runAt,
        stopped,
        leaseMs,
      });
    } else if (change.type === "drop") rows.jobsDropped.push({ key: change.key });
    else if (change.type === "end") rows.jobsEnded.push({ id: change.id });
    else rows.jobsHurried.push({ key: change.key, stops: change.type === "stop" });
  }
  return rows;
}
