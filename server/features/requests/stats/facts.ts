import type { Tx } from "../../../db/client/database";
import { Prisma } from "../../../db/generated/client";
import { ownDecision } from "../../../db/store/rows";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { conditionsOf } from "../lists/conditions";
import type { Filter as ListFilter } from "../lists/filter";
import { type Period, periodOf } from "./period";

const { sql, raw, join } = Prisma;

interface Filter extends Pick<ListFilter, "flow" | "state"> {
  from?: string;
  to?: string;
  timeZone?: string;
}

/** What one reader has asked about. */
export interface StatsScope {
  tx: Tx;
  period: Period;
  now: Date;
  /** A condition on the request `p`: the reader's flows, and the flow and states asked for. */
  chosen: Prisma.Sql;
  /** Whether the reader may know when `p` is due, which may have been read from a hidden field. */
  seesDue: Prisma.Sql;
}

export interface Figures {
  count: number;
  averageSeconds: number | null;
  medianSeconds: number | null;
  p90Seconds: number | null;
  withDeadline: number;
  overdue: number;
}

export async function scopeOf(reader: Reader, filter: Filter): Promise<StatsScope> {
  const { tx, now } = reader.unit;
  const period = periodOf(filter, filter.timeZone ?? reader.directory.calendar.timeZone);
  const owned = await administeredVersions(reader);
  const asked = await asListed(reader, { flow: filter.flow, state: filter.state });

  // Each query is planned anew, since a plan that suits a week is slow for a year. JIT compiling, or sorting on disk,
  // would take longer than the query itself. Sorts are discouraged because the planner cannot tell how many tasks an
  // array of ids leads to, and would sort them where hashing is quicker.
  await tx.$queryRaw`
    SELECT set_config('plan_cache_mode', 'force_custom_plan', true), set_config('jit', 'off', true),
           set_config('work_mem', '32MB', true), set_config('enable_sort', 'off', true)`;
  const chosen = owned ? sql`${asked} AND p.define_id = ANY (${owned}::bigint[])` : asked;
  const seesDue = owned
    ? sql`due_at IS NOT NULL AND (
        SELECT insiders -> 'due' ? ${reader.me.username} FROM process_instance WHERE id = p.id) IS NOT FALSE`
    : sql`true`;
  return { tx, period, now: new Date(now), chosen, seesDue };
}

/** The very condition that the list of all requests uses, so that a figure agrees with the list that it leads to. */
export async function asListed(reader: Reader, filter: ListFilter): Promise<Prisma.Sql> {
  const conditions = await conditionsOf(reader, "all", filter, { id: sql`p.id`, at: sql`p.created_at` });
  return join([sql`true`, ...conditions], " AND ");
}

export function within({ start, end }: Period, column: Prisma.Sql): Prisma.Sql {
  return sql`${column} >= ${start.toJSDate()} AND ${column} < ${end.toJSDate()}`;
}

/** Rows that each have a `define_id`, a `username`, the `seconds` that they took, and `late`, null with no deadline. */
export type FactsQuery = (scope: StatsScope) => Prisma.Sql;

/** The requests that started in the period. An open one has no `seconds`. */
export function requests({ period, now, chosen, seesDue }: StatsScope): Prisma.Sql {
  return sql`
    SELECT define_id, starter AS username, status, date_part('epoch', ended_at - created_at) AS seconds,
           CASE WHEN ${seesDue} THEN due_at < coalesce(ended_at, ${now}) END AS late
    FROM process_instance p WHERE ${chosen} AND ${within(period, sql`created_at`)}`;
}

/** The tasks that people decided on those requests. */
export function decidedTasks({ period, chosen }: StatsScope): Prisma.Sql {
  // Given ids as an array, PostgreSQL walks the index once and in order. For a join it would read all flows' tasks.
  return sql`
    SELECT define_id, username, node, date_part('epoch', done_at - opened_at) AS seconds, due_at < done_at AS late
    FROM (
      SELECT define_id, array_agg(id) AS ids FROM process_instance p
      WHERE ${chosen} AND ${within(period, sql`created_at`)} GROUP BY define_id
    ) versions JOIN done_task ON instance_id = ANY (ids) AND ${raw(ownDecision)}`;
}

/** What is in people's to-do lists now, whatever the period. A shared task is there once for each of them. */
export function heldTasks(scope: StatsScope): Prisma.Sql {
  return waiting(scope, sql`inbox_item`);
}

/** Like `heldTasks`, but a shared task counts once. */
export function openTasks(scope: StatsScope): Prisma.Sql {
  // The order makes PostgreSQL follow the primary key, which is quicker than hashing.
  const once = sql`(
    SELECT instance_id, min(username) AS username, min(node) AS node, min(opened_at) AS opened_at, min(due_at) AS due_at
    FROM inbox_item GROUP BY instance_id, task ORDER BY instance_id, task)`;
  return waiting(scope, once);
}

/**
 * A left join is used because PostgreSQL skips it if nothing reads `p`, and otherwise can use the index of open
 * requests.
 */
function waiting({ now, chosen }: StatsScope, tasks: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT define_id, username, node, date_part('epoch', ${now}::timestamptz - opened_at) AS seconds,
           t.due_at < ${now} AS late
    FROM ${tasks} t LEFT JOIN process_instance p ON p.id = t.instance_id AND p.ended_at IS NULL WHERE ${chosen}`;
}

/**
 * Aggregates facts by `by`. It collects `times` in arrays, since a percentile here would make PostgreSQL sort every
 * fact.
 */
export function partsOf(facts: Prisma.Sql, by: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT ${by}, count(*), count(late) AS timed, count(*) FILTER (WHERE late) AS late,
           array_agg(seconds) FILTER (WHERE seconds IS NOT NULL) AS times
    FROM (${facts}) facts GROUP BY ${by}`;
}

/**
 * Adds up the rows of `partsOf`. Each `times` is wrapped in a row, since `array_agg` refuses arrays of different
 * lengths.
 */
export const totals = sql`
  coalesce(sum(count), 0)::int AS count, coalesce(sum(timed), 0)::int AS "withDeadline",
  coalesce(sum(late), 0)::int AS overdue, array_agg(ROW(times)) AS parts`;

/** Gives a row of `totals` the rest of its figures. PostgreSQL sorts once for both percentiles. */
export const timings = sql`LATERAL (
  SELECT round(avg(seconds)) AS "averageSeconds",
         round(percentile_cont(0.5) WITHIN GROUP (ORDER BY seconds)) AS "medianSeconds",
         round(percentile_cont(0.9) WITHIN GROUP (ORDER BY seconds)) AS "p90Seconds"
  FROM (SELECT unnest(times) AS seconds FROM unnest(parts) AS part(times float8[])) times) timings`;

export const figures = sql`count, "withDeadline", overdue, timings.*`;
