import type { Event, State } from "../../../core/engine";
import { entitledTo, hasHadId } from "../../../core/engine/ballot";
import { defineClauses, type Row, timeOf } from "../../../db/store/clauses";
import { isDecision } from "../../../db/store/rows";
import { addRows } from "../../../db/store/write";
import type { RequestChange, RequestHooks } from "../../../runtime/transaction/request-hooks";

// A person must be able to find every request that they may read. So a task that leaves their to-do list undecided goes
// to their done list, for as long as they can still read the request.

const clauses = defineClauses({
  left: {
    columns: {
      id: "bigint",
      task: "int",
      username: "text",
      node: "text",
      outcome: "text",
      holder: "text",
      standIn: "text",
      at: "timestamptz",
    },
    sql: (rows) => `
      INSERT INTO done_task (instance_id, task, username, node, outcome, holder, stand_in, done_at, opened_at)
      SELECT r.*, at FROM ${rows}
      ON CONFLICT (instance_id, task, username) DO UPDATE
      SET (outcome, holder, stand_in, done_at) = (excluded.outcome, excluded.holder, excluded.stand_in, excluded.done_at)`,
  },
  unlisted: {
    columns: { id: "bigint", username: "text", node: "text" },
    sql: (rows) => `
      DELETE FROM done_task d USING ${rows}
      WHERE (d.instance_id, d.username || '', d.node, d.outcome) = (r.id, r.username, r.node, 'closed')`,
  },
});

export const leftTaskHooks: RequestHooks = {
  onAction({ pending, now }, change) {
    addRows(pending, clauses.left, leftRows(change, now));
    addRows(pending, clauses.unlisted, unlistedRows(change));
  },
};

/** Whether a task is still to be decided, though it is not in this person's to-do list now. */
export function isWaiting({ tokens, kept }: State, task: number, username: string): boolean {
  return [...tokens, ...kept].some(({ ballot }) =>
    ballot?.seats.some(
      (seat) =>
        !seat.vote && hasHadId(seat, task) && (seat.waitsFor !== undefined || entitledTo(seat).includes(username)),
    ),
  );
}

function leftRows({ request: { id, state }, events }: RequestChange, now: number): Row[] {
  const acts = events.filter((event) => isDecision(event) || event.type === "TaskTransferred");
  const rows: Row[] = [];
  for (const event of events) {
    if (event.type !== "TaskClosed") continue;
    const { task, node } = event;
    for (const username of event.actors) {
      const act = acts.find((other) => other.task === task && [other.actor, holderOf(other)].includes(username));
      if (act ? isDecision(act) : !state.readers[node]?.includes(username) || opensFor(events, node, username))
        continue;
      const [holder, standIn] = act?.actor === username ? [holderOf(act), undefined] : [undefined, act?.actor];
      rows.push({
        id,
        task,
        username,
        node,
        outcome: act ? "transferred" : "closed",
        holder,
        standIn,
        at: timeOf(now),
      });
    }
  }
  return rows;
}

/** A task leaves the done list when it comes back to the to-do list, or when the person stops reading its step. */
function unlistedRows({ request: { id, state }, before, events }: RequestChange): Row[] {
  if (!before) return [];
  const rows: Row[] = [];
  for (const event of events) {
    if (event.type !== "TaskOpened" || (event.task > before.lastId && !isReopened(state, event.task))) continue;
    for (const username of event.actors) rows.push({ id, username, node: event.node });
  }
  for (const [node, people] of Object.entries(before.provisional ?? {})) {
    const exempt = new Set(state.readers[node]);
    // Someone whose task was in their to-do list until now has no such row.
    for (const event of events) {
      if (event.type === "TaskClosed" && event.node === node) for (const username of event.actors) exempt.add(username);
    }
    for (const username of people) if (!exempt.has(username)) rows.push({ id, username, node });
  }
  return rows;
}

function isReopened(state: State, task: number): boolean {
  return state.tokens.some(({ ballot }) => ballot?.seats.some((seat) => seat.formerIds && seat.id === task));
}

function opensFor(events: Event[], node: string, username: string): boolean {
  return events.some((event) => event.type === "TaskOpened" && event.node === node && event.actors.includes(username));
}

function holderOf(event: Event): string | undefined {
  return "for" in event ? event.for : undefined;
}
