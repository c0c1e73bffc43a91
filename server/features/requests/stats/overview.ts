import type { Status } from "../../../core/engine/state";
import { Prisma } from "../../../db/generated/client";
import type { Reader } from "../../../runtime/actions/access";
import {
  asListed,
  type Figures,
  figures,
  openTasks,
  partsOf,
  requests,
  type StatsScope,
  timings,
  totals,
} from "./facts";

export interface Overview {
  requests: Figures;
  states: Partial<Record<Status, number>>;
  /** Open work, whenever it started. */
  now: { requests: number; overdueRequests: number; tasks: number; overdueTasks: number };
}

export async function overview(reader: Reader, scope: StatsScope): Promise<Overview> {
  const { tx, chosen } = scope;
  const [{ states, ...all }] = await tx.$queryRaw<[Figures & Pick<Overview, "states">]>`
    SELECT states, ${figures} FROM (
      SELECT coalesce(json_object_agg(status, count), '{}') AS states, ${totals}
      FROM (${partsOf(requests(scope), Prisma.sql`status`)}) parts
    ) totals, ${timings}`;

  const overdue = await asListed(reader, { overdue: true });
  const openRequests = Prisma.sql`SELECT count(*)::int FROM process_instance p WHERE ended_at IS NULL AND ${chosen}`;
  const [open] = await tx.$queryRaw<[Overview["now"]]>`
    SELECT (${openRequests}) AS requests, (${openRequests} AND ${overdue}) AS "overdueRequests",
           count(*)::int AS tasks, count(*) FILTER (WHERE late)::int AS "overdueTasks"
    FROM (${openTasks(scope)}) facts`;
  return { requests: all, states, now: open };
}
