import type { Status } from "../engine/state";
import type { Reader } from "../runtime/access";
import { asListed, type Figures, figures, requests, type Scope } from "./facts";

export interface Overview {
  requests: Figures;
  states: Partial<Record<Status, number>>;
  /** Open work, whenever it started. */
  now: { requests: number; overdueRequests: number; tasks: number; overdueTasks: number };
}

export async function overview(reader: Reader, scope: Scope): Promise<Overview> {
  const { tx, now, chosen } = scope;
  const [{ states, ...all }] = await tx.$queryRaw<[Figures & Pick<Overview, "states">]>`
    WITH facts AS (${requests(scope)})
    SELECT ${figures}, (
      SELECT coalesce(json_object_agg(status, count), '{}') FROM (SELECT status, count(*) FROM facts GROUP BY status) s
    ) AS states FROM facts`;

  const overdue = await asListed(reader, { overdue: true });
  const [open] = await tx.$queryRaw<[Overview["now"]]>`
    SELECT count(*)::int AS requests, count(*) FILTER (WHERE ${overdue})::int AS "overdueRequests",
           coalesce(sum(tasks), 0)::int AS tasks, coalesce(sum(late), 0)::int AS "overdueTasks"
    FROM process_instance p LEFT JOIN (
      SELECT instance_id, count(DISTINCT task) AS tasks, count(DISTINCT task) FILTER (WHERE due_at < ${now}) AS late
      FROM inbox_item GROUP BY instance_id
    ) t ON instance_id = id
    WHERE ended_at IS NULL AND ${chosen}`;
  return { requests: all, states, now: open };
}
