import assert from "node:assert/strict";
import type pg from "pg";
import { incidents, isOpen, openTasks, wakeAt } from "../../server/core/engine";
import { hasJob } from "../../server/core/engine/calls";
import { holdingsOf } from "../../server/core/engine/draws/drawn";
import type { Call, State } from "../../server/core/engine/state";
import { jobKey } from "../../server/features/services/job-changes";
import type { StoredRequest } from "../../server/runtime/transaction/requests";

const stored = `
  SELECT concat_ws(' ', 'request', status, (ended_at IS NULL)::text,
                   (SELECT count(*) FROM history WHERE instance_id = $1)) AS row FROM process_instance WHERE id = $1
  UNION ALL SELECT concat_ws(' ', 'inbox', task, node, username) FROM inbox_item WHERE instance_id = $1
  UNION ALL SELECT concat_ws(' ', 'incident', number, node, reason) FROM incident WHERE instance_id = $1
  UNION ALL SELECT concat_ws(' ', 'timer', (extract(epoch FROM run_at) * 1000)::bigint)
            FROM job WHERE instance_id = $1 AND kind = 'timer'
  UNION ALL SELECT concat_ws(' ', 'call', key, payload ->> 'leg', stopped::text)
            FROM job WHERE instance_id = $1 AND kind = 'call'
  UNION ALL SELECT concat_ws(' ', 'holding', account, total, trim_scale(sum(amount)))
            FROM balance_movement, LATERAL (VALUES ('reserved', reserved), ('spent', spent)) moved(total, amount)
            WHERE request_id = $1 GROUP BY account, total HAVING sum(amount) <> 0`;

/** The runtime writes these rows from events. This works them out from the state, and gives the kinds that it met. */
export async function checkDerivedRows(pool: pg.Pool, request: StoredRequest): Promise<string[]> {
  const { rows } = await pool.query<{ row: string }>({ name: "derived", text: stored, values: [request.id] });
  const expected = rowsCalledFor(request);
  assert.deepEqual(rows.map(({ row }) => row).sort(), expected.map((parts) => parts.join(" ")).sort());
  await checkLists(pool, request);
  return expected.map(([kind]) => `${kind}`);
}

const listing = `
  SELECT username FROM inbox_item WHERE instance_id = $1 UNION SELECT username FROM done_task WHERE instance_id = $1
  UNION SELECT username FROM copy WHERE instance_id = $1 UNION SELECT starter FROM process_instance WHERE id = $1`;

/** A request is in the lists of exactly those who may read it. */
async function checkLists(pool: pg.Pool, { id, state }: StoredRequest): Promise<void> {
  const { rows } = await pool.query<{ username: string }>({ name: "listing", text: listing, values: [id] });
  const readers = new Set([state.starter, ...Object.values(state.readers).flat()]);
  assert.deepEqual(rows.map(({ username }) => username).sort(), [...readers].sort());
}

function rowsCalledFor({ id, state, actions }: StoredRequest): unknown[][] {
  const wakesAt = wakeAt(state);
  return [
    ["request", state.status, isOpen(state), actions],
    ...openTasks(state).flatMap((task) => task.actors.map((actor) => ["inbox", task.id, task.node, actor])),
    ...incidents(state).map((incident) => ["incident", incident.id, incident.node, incident.reason]),
    ...heldBy(state).map((parts) => ["holding", ...parts]),
    ...(wakesAt === undefined ? [] : [["timer", wakesAt]]),
    ...state.calls.flatMap((call) => {
      const leg = state.restored ? undefined : legUnderWay(call);
      return leg === undefined ? [] : [["call", jobKey(id, call.id), leg, call.phase === "stopping"]];
    }),
  ];
}

function heldBy(state: State): [place: string, amount: number][] {
  const sums = new Map<string, number>();
  for (const { account, column, amount } of holdingsOf(state)) {
    sums.set(`${account} ${column}`, (sums.get(`${account} ${column}`) ?? 0) + Number(amount));
  }
  return [...sums];
}

function legUnderWay(call: Call): number | undefined {
  if (!hasJob(call)) return undefined;
  return call.phase === "undoing" ? (call.undoIndex ?? 0) + 1 : 0;
}
