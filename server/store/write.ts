import { newPosition } from "../events/position";
import type { JobChange } from "../jobs/change";
import { jobClauses } from "../jobs/write";
import type { Tx } from "./database";
import { Prisma } from "./generated/client";
import type { Rows } from "./rows";

/** Writes that wait to be sent together. They must not hold two actions on one request. */
export interface Pending {
  actions: Map<string, Rows>;
  jobs: JobChange[];
  attempts: Prisma.CallAttemptCreateManyInput[];
  record?: { id: string; fingerprint: string; reply: string; at: number };
}

export function nothingPending(): Pending {
  return { actions: new Map(), jobs: [], attempts: [] };
}

/**
 * One statement for every table. It has a clause only where there are rows, since even an idle clause
 * opens its table and indexes. Few combinations occur, and each is prepared once on a connection.
 */
export async function write(tx: Tx, { actions, jobs, attempts, record }: Pending): Promise<boolean> {
  const clauses: Prisma.Sql[] = [];
  for (const name of rowKinds) {
    const rows = [...actions.values()].flatMap<unknown>((action) => action[name]);
    if (rows.length > 0) clauses.push(clauseFor[name](JSON.stringify(rows)));
  }
  if (jobs.length > 0) clauses.push(jobClauses(jobs));
  if (attempts.length > 0) {
    const rows = JSON.stringify(attempts.map((attempt) => ({ ...attempt, instanceId: `${attempt.instanceId}` })));
    clauses.push(Prisma.sql`attempts AS (
      INSERT INTO call_attempt (instance_id, call, leg, started_at, duration_ms, outcome, status, problem, message)
      SELECT * FROM json_to_recordset(${rows}::json) AS r(
        "instanceId" bigint, call int, leg int, "startedAt" timestamptz, "durationMs" int, outcome text, status int,
        problem text, message text))`);
  }
  if (record) {
    clauses.push(Prisma.sql`record AS (
      INSERT INTO idempotency_record (id, fingerprint, reply, created_at)
      VALUES (${record.id}, ${record.fingerprint}, ${record.reply}, ${new Date(record.at)}))`);
  }
  if (clauses.length === 0) return false;
  await tx.$executeRaw`WITH ${Prisma.join(clauses)} SELECT`;
  return true;
}

// The `|| ''` keeps the planner off the index by person, which it would read from end to end for a busy approver.
const itsInboxItem = Prisma.sql`inbox_item i WHERE (i.instance_id, i.task, i.username || '') = (r.id, r.task, r.username)`;

// Each clause takes its rows as one JSON parameter, whose size the planner cannot see and so never plans for again.
const clauseFor: Record<keyof Rows, (rows: string) => Prisma.Sql> = {
  request: (rows) => Prisma.sql`request AS (
    INSERT INTO process_instance
      (id, define_id, subflows, starter, business_key, status, state, actions, created_at, due_at, ended_at, has_queue,
       insiders)
    SELECT id, "defineId", subflows, starter, "businessKey", status, state::json, actions, "createdAt", "dueAt", "endedAt",
      "hasQueue", insiders
    FROM json_to_recordset(${rows}::json) AS r(
      id bigint, "defineId" int, subflows json, starter text, "businessKey" text, status text, state text,
      actions int, "createdAt" timestamptz, "dueAt" timestamptz, "endedAt" timestamptz, "hasQueue" boolean, insiders jsonb)
    ON CONFLICT (id) DO UPDATE SET
      define_id = excluded.define_id, subflows = excluded.subflows, status = excluded.status, state = excluded.state,
      actions = excluded.actions, due_at = excluded.due_at, ended_at = excluded.ended_at, has_queue = excluded.has_queue,
      insiders = excluded.insiders)`,

  text: (rows) => Prisma.sql`text AS (
    INSERT INTO request_text (instance_id, words, circles)
    SELECT * FROM json_to_recordset(${rows}::json) AS r(id bigint, words tsvector, circles json)
    ON CONFLICT (instance_id) DO UPDATE SET words = excluded.words, circles = excluded.circles)`,

  history: (rows) => Prisma.sql`history AS (
    INSERT INTO history (instance_id, seq, at, events, names, position)
    SELECT id, seq, at, events::json, names, ${newPosition}
    FROM json_to_recordset(${rows}::json) AS r(id bigint, seq int, at timestamptz, events text, names json))`,

  opened: (rows) => Prisma.sql`opened AS (
    INSERT INTO inbox_item (instance_id, task, username, node, opened_at, due_at)
    SELECT * FROM json_to_recordset(${rows}::json) AS r(
      id bigint, task int, username text, node text, at timestamptz, due timestamptz)
    ON CONFLICT (instance_id, task, username) DO NOTHING)`,

  // As a join, this would be planned for a hundred rows, and read the whole inbox while that is small.
  closed: (rows) => Prisma.sql`closed AS (
    DELETE FROM inbox_item WHERE ctid = ANY (ARRAY(
      SELECT (SELECT ctid FROM ${itsInboxItem})
      FROM json_to_recordset(${rows}::json) AS r(id bigint, task int, username text))))`,

  done: (rows) => Prisma.sql`done AS (
    INSERT INTO done_task (instance_id, task, username, node, outcome, done_at, opened_at, due_at)
    SELECT r.*, coalesce(opened_at, at), due_at
    FROM json_to_recordset(${rows}::json) AS r(id bigint, task int, username text, node text, outcome text, at timestamptz)
    LEFT JOIN LATERAL (SELECT opened_at, due_at FROM ${itsInboxItem} LIMIT 1) item ON true
    ON CONFLICT (instance_id, task, username) DO UPDATE SET outcome = excluded.outcome, done_at = excluded.done_at)`,

  copies: (rows) => Prisma.sql`copies AS (
    INSERT INTO copy (instance_id, username, copied_at)
    SELECT * FROM json_to_recordset(${rows}::json) AS r(id bigint, username text, at timestamptz)
    ON CONFLICT (instance_id, username) DO NOTHING)`,

  notices: (rows) => Prisma.sql`notices AS (
    INSERT INTO notice (instance_id, seq, event, username, kind, at)
    SELECT * FROM json_to_recordset(${rows}::json) AS r(
      id bigint, seq int, event int, username text, kind text, at timestamptz))`,

  raised: (rows) => Prisma.sql`raised AS (
    INSERT INTO incident (instance_id, number, node, reason, raised_at)
    SELECT * FROM json_to_recordset(${rows}::json) AS r(id bigint, number int, node text, reason text, at timestamptz)
    ON CONFLICT (instance_id, number) DO UPDATE SET reason = excluded.reason, raised_at = excluded.raised_at)`,

  resolved: (rows) => Prisma.sql`resolved AS (
    DELETE FROM incident USING json_to_recordset(${rows}::json) AS r(id bigint, number int)
    WHERE (incident.instance_id, incident.number) = (r.id, r.number))`,
};

const rowKinds = Object.keys(clauseFor) as (keyof Rows)[];
