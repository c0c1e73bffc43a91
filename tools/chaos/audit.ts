import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type pg from "pg";
import { withConnection } from "../../server/db/postgres/connection";
import type { AppEvent } from "../../server/features/messaging/webhooks/app-event";
import { checkBooks, type Order } from "./books";
import { checkPurchases, type Purchase } from "./erp";
import type { Plan } from "./stage";

/** What the world outside Assent saw of the mixed run. Actions go by their comments. */
export interface Evidence {
  acknowledged: string[];
  refused: string[];
  heard: string[];
  leftOpen: string[];
  delivered: AppEvent[];
  placed: Order[];
  purchases: Purchase[];
  // These should all be empty.
  contradicted: string[];
  surprises: string[];
  crashes: string[];
  unheld: string[];
}

const views = `
  CREATE TEMP TABLE event AS
  SELECT instance_id, seq, place, at, concat_ws('-', instance_id, seq, place - 1) AS id,
         body->>'type' AS type, body->>'comment' AS comment, (body->>'task')::int AS task, body
  FROM history, jsonb_array_elements(events::jsonb) WITH ORDINALITY AS events(body, place);

  CREATE TEMP VIEW action AS SELECT comment AS name FROM event WHERE comment IS NOT NULL;

  CREATE TEMP VIEW request AS
  SELECT p.*, d.name AS flow FROM process_instance p JOIN process_define d ON d.id = define_id;

  CREATE TEMP VIEW to_deliver AS
  SELECT id, at, CASE type WHEN 'RequestStarted' THEN 'request.started' ELSE 'request.ended' END AS type,
         coalesce(comment, body->>'outcome') AS says
  FROM event
  WHERE type = 'RequestEnded' OR type = 'RequestStarted' AND instance_id IN (SELECT id FROM request WHERE flow = 'order');

  ANALYZE event`;

const difference = (these: string, those: string): string =>
  `((${these}) EXCEPT ALL (${those})) UNION ALL ((${those}) EXCEPT ALL (${these}))`;

/** Each query finds rows only if a guarantee was broken. */
const breaches = {
  "acknowledged and missing": "TABLE acknowledged EXCEPT TABLE action",
  "present twice": "SELECT name FROM action GROUP BY name HAVING count(*) > 1",
  "refused and present": "TABLE refused INTERSECT TABLE action",

  "history half written": difference(
    "SELECT id, generate_series(1, actions) FROM request",
    "SELECT instance_id, seq FROM history",
  ),
  "state half written": `
    SELECT id FROM request LEFT JOIN (SELECT instance_id, body FROM event WHERE type = 'RequestEnded') e ON instance_id = id
    WHERE status <> state->>'status' OR status <> coalesce(body->>'outcome', 'running')`,
  "inbox half written": difference(
    `SELECT instance_id, task, actor FROM event, jsonb_array_elements_text(body->'actors') actor
     WHERE type IN ('TaskOpened', 'TaskClosed') GROUP BY 1, 2, 3 HAVING sum(CASE type WHEN 'TaskOpened' THEN 1 ELSE -1 END) <> 0`,
    "SELECT instance_id, task, username FROM inbox_item",
  ),
  "done list half written": difference(
    "SELECT instance_id, task, body->>'actor' FROM event WHERE type IN ('TaskAgreed', 'TaskRejected', 'RequestReturned')",
    "SELECT instance_id, task, username FROM done_task WHERE outcome <> 'closed'",
  ),
  "idempotency records half written": difference(
    "SELECT instance_id FROM event WHERE comment IS NOT NULL",
    "SELECT (reply::json->'data'->>'id')::bigint FROM idempotency_record",
  ),
  "interceptor's rows half written": difference("SELECT id FROM request WHERE flow = 'order'", "TABLE promised"),

  "balances half written": difference(
    `SELECT account, sum(cost) FILTER (WHERE status = 'running'), sum(cost) FILTER (WHERE status = 'completed')
     FROM request JOIN person ON username = starter, unnest(ARRAY[starter, manager]) AS account,
          CAST(state->'form'->>'cost' AS numeric) AS cost
     WHERE flow = 'expense' AND status IN ('running', 'completed') GROUP BY account`,
    "SELECT account, nullif(reserved, 0), nullif(spent, 0) FROM balance_total WHERE reserved + spent > 0",
  ),

  "listener told of a rollback": "TABLE heard EXCEPT ALL TABLE action",
  "webhook told of a rollback": "TABLE delivered EXCEPT TABLE to_deliver",
  "webhook never told": "TABLE to_deliver EXCEPT TABLE delivered",

  "timer not fired once": difference(
    "SELECT id FROM request WHERE flow = 'expense' AND status = 'completed'",
    "SELECT instance_id FROM event WHERE type = 'TimerFired'",
  ),
  "timer fired early": `
    SELECT instance_id FROM event fired JOIN event asked USING (instance_id)
    WHERE fired.type = 'TimerFired' AND asked.type = 'TimerSet'
      AND extract(epoch FROM fired.at) * 1000 < (asked.body->>'until')::numeric`,
  "never finished": "SELECT id::text FROM request WHERE ended_at IS NULL EXCEPT TABLE left_open",
};

/** Checks the database against the evidence, once the processes have ended. Returns the problems found. */
export function audit(plan: Pick<Plan, "program" | "databaseUrl">, evidence: Evidence): Promise<string[]> {
  return withConnection(plan.databaseUrl, async (db) => {
    const found: Record<string, unknown[]> = {
      "double click answered two ways": evidence.contradicted,
      "not a retryable error": evidence.surprises,
      "a process failed": evidence.crashes,
      "unheld after a fault": evidence.unheld,
      "assent check": await assentCheck(plan),
    };
    await loadEvidence(db, evidence);
    for (const [breach, query] of Object.entries(breaches)) found[breach] = (await db.query(query)).rows;

    const problems = Object.entries(found).flatMap(([breach, cases]) =>
      cases.length > 0 ? `${breach}: ${cases.length}, such as ${JSON.stringify(cases[0])}` : [],
    );
    return [...problems, ...(await checkBooks(db, evidence.placed)), ...(await checkPurchases(db, evidence.purchases))];
  });
}

async function loadEvidence(
  db: pg.Client,
  { acknowledged, refused, heard, leftOpen, delivered }: Evidence,
): Promise<void> {
  for (const [table, names] of Object.entries({ acknowledged, refused, heard, left_open: leftOpen })) {
    await db.query(`CREATE TEMP TABLE ${table} AS SELECT unnest($1::text[]) AS name`, [names]);
  }
  await db.query(
    `CREATE TEMP TABLE delivered AS
     SELECT substring(id, '^[0-9]+-[0-9]+-[0-9]+') AS id, "timestamp", type, coalesce(data->>'comment', data->>'outcome') AS says
     FROM json_to_recordset($1) AS r(id text, "timestamp" timestamptz, type text, data json)`,
    [JSON.stringify(delivered)],
  );
  await db.query(views);
}

async function assentCheck({ program, databaseUrl }: Pick<Plan, "program" | "databaseUrl">): Promise<unknown[]> {
  const env = { NODE_ENV: "production", DATABASE_URL: databaseUrl } as const;
  const { stdout } = await promisify(execFile)(process.execPath, [program, "check", "--json"], { env }).catch(
    (error: { code: number; stdout: string }) => (error.code === 1 ? error : Promise.reject(error)),
  );
  const { unheld, mismatches } = JSON.parse(stdout);
  return [...unheld, ...mismatches];
}
