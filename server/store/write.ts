import { newPosition } from "../events/position";
import type { JobChange } from "../jobs/change";
import { jobClauses, jobRows } from "../jobs/write";
import { type Clause, type Row, statementsOf } from "./clauses";
import type { Rows } from "./rows";
import type { Statement } from "./wire";

/** Writes that wait to be sent together. They must not hold two actions on one request. */
export interface Pending {
  actions: Map<string, Rows>;
  jobs: JobChange[];
  attempts: Row[];
  record?: Row;
}

export function nothingPending(): Pending {
  return { actions: new Map(), jobs: [], attempts: [] };
}

/** One statement for every table. Something must be pending. */
export function statementFor({ actions, jobs, attempts, record }: Pending): Statement {
  const rows = new Map<string, Row[]>(jobs.length > 0 ? Object.entries(jobRows(jobs)) : []);
  rows.set("attempts", attempts).set("record", record ? [record] : []);
  for (const action of actions.values()) {
    for (const name in action) {
      const more = action[name as keyof Rows];
      if (more.length === 0) continue;
      const all = rows.get(name) ?? [];
      for (const row of more) all.push(row);
      rows.set(name, all);
    }
  }
  return statement(rows, actions.size > 1);
}

const seat = { id: "bigint", task: "int", username: "text" } as const;

// The `|| ''` keeps the planner off the index by person, which it would read from end to end for a busy approver.
const isItsInboxItem = "(i.instance_id, i.task, i.username || '') = (r.id, r.task, r.username)";

/**
 * Looks each row up, as `i`, in a table that the request's lock guards. Given a join, the planner would begin from a
 * table that was empty when last analysed, and compare each of its rows with each of ours.
 */
function deleting(table: string, isIt: string, rows: string): string {
  return `
    DELETE FROM ${table} USING (SELECT (SELECT ctid FROM ${table} i WHERE ${isIt}) AS place FROM ${rows} OFFSET 0) found
    WHERE ${table}.ctid = place`;
}

const request = {
  id: "bigint",
  defineId: "int",
  subflows: "text",
  status: "text",
  state: "text",
  actions: "int",
  dueAt: "timestamptz",
  endedAt: "timestamptz",
  hasQueue: "boolean",
  insiders: "text",
} as const;

const requestColumns = "define_id, subflows, status, state, actions, due_at, ended_at, has_queue, insiders";
const requestValues =
  '"defineId", r.subflows::json, r.status, r.state::json, r.actions, "dueAt", "endedAt", "hasQueue", r.insiders::jsonb';

const clauses: Record<keyof Rows | "attempts" | "record", Clause> = {
  started: {
    columns: { ...request, starter: "text", businessKey: "text", at: "timestamptz" },
    sql: (rows) => `
      INSERT INTO process_instance (id, starter, business_key, created_at, ${requestColumns})
      SELECT id, starter, "businessKey", at, ${requestValues} FROM ${rows}`,
  },
  changed: {
    columns: request,
    sql: (rows) =>
      `UPDATE process_instance p SET (${requestColumns}) = (${requestValues}) FROM ${rows} WHERE p.id = r.id`,
  },
  text: {
    columns: { id: "bigint", words: "text", circles: "text" },
    sql: (rows) => `
      INSERT INTO request_text (instance_id, words, circles) SELECT id, words::tsvector, circles::json FROM ${rows}
      ON CONFLICT (instance_id) DO UPDATE SET words = excluded.words, circles = excluded.circles`,
  },
  history: {
    columns: { id: "bigint", seq: "int", at: "timestamptz", events: "text", names: "text" },
    sql: (rows) => `
      INSERT INTO history (instance_id, seq, at, events, names, position)
      SELECT id, seq, at, events::json, names::json, ${newPosition} FROM ${rows}`,
  },
  opened: {
    columns: { ...seat, node: "text", at: "timestamptz", due: "timestamptz" },
    sql: (rows) => `
      INSERT INTO inbox_item (instance_id, task, username, node, opened_at, due_at) SELECT * FROM ${rows}
      ON CONFLICT (instance_id, task, username) DO NOTHING`,
  },
  closed: { columns: seat, sql: (rows) => deleting("inbox_item", isItsInboxItem, rows) },
  done: {
    columns: { ...seat, node: "text", outcome: "text", at: "timestamptz" },
    sql: (rows) => `
      INSERT INTO done_task (instance_id, task, username, node, outcome, done_at, opened_at, due_at)
      SELECT r.*, coalesce(opened_at, at), due_at FROM ${rows}
      LEFT JOIN LATERAL (SELECT opened_at, due_at FROM inbox_item i WHERE ${isItsInboxItem} LIMIT 1) item ON true
      ON CONFLICT (instance_id, task, username) DO UPDATE SET outcome = excluded.outcome, done_at = excluded.done_at`,
  },
  copies: {
    columns: { id: "bigint", username: "text", at: "timestamptz" },
    sql: (rows) => `
      INSERT INTO copy (instance_id, username, copied_at) SELECT * FROM ${rows}
      ON CONFLICT (instance_id, username) DO NOTHING`,
  },
  notices: {
    columns: { id: "bigint", seq: "int", event: "int", username: "text", kind: "text", at: "timestamptz" },
    sql: (rows) => `INSERT INTO notice (instance_id, seq, event, username, kind, at) SELECT * FROM ${rows}`,
  },
  raised: {
    columns: { id: "bigint", number: "int", node: "text", reason: "text", at: "timestamptz" },
    sql: (rows) => `
      INSERT INTO incident (instance_id, number, node, reason, raised_at) SELECT * FROM ${rows}
      ON CONFLICT (instance_id, number) DO UPDATE SET reason = excluded.reason, raised_at = excluded.raised_at`,
  },
  resolved: {
    columns: { id: "bigint", number: "int" },
    sql: (rows) => deleting("incident", "(i.instance_id, i.number) = (r.id, r.number)", rows),
  },
  attempts: {
    columns: {
      id: "bigint",
      call: "int",
      leg: "int",
      startedAt: "timestamptz",
      durationMs: "int",
      outcome: "text",
      status: "int",
      problem: "text",
      message: "text",
    },
    sql: (rows) => `
      INSERT INTO call_attempt (instance_id, call, leg, started_at, duration_ms, outcome, status, problem, message)
      SELECT * FROM ${rows}`,
  },
  record: {
    columns: { id: "text", fingerprint: "text", reply: "text", at: "timestamptz" },
    sql: (rows) => `INSERT INTO idempotency_record (id, fingerprint, reply, created_at) SELECT * FROM ${rows}`,
  },
};

const statement = statementsOf({ ...clauses, ...jobClauses });
