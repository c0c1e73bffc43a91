import type { Status } from "../engine/state";
import type { Person } from "../engine/world";
import { administeredVersions, type Reader } from "../runtime/access";
import type { Unit } from "../runtime/unit";
import { Prisma } from "../store/generated/client";
import { cursorAt, cut, type Page, type Place, type Window } from "./paging";
import { listed, type RequestRow } from "./request-row";

interface Filter {
  limit: number;
  cursor?: string | null;
  state?: Status;
  flow?: string;
  businessKey?: string;
}

export interface CopyItem extends RequestRow {
  copiedAt: string;
  unread: boolean;
}

export function startedList(unit: Unit, me: Person, filter: Filter): Promise<Page<RequestRow>> {
  return requestList(unit, me, filter, { starter: me.username });
}

export async function administeredList(
  reader: Reader,
  filter: Filter & { starter?: string },
): Promise<Page<RequestRow>> {
  const versions = await administeredVersions(reader);
  const starter = filter.starter && (reader.directory.person(filter.starter)?.username ?? filter.starter);
  return requestList(reader.unit, reader.me, filter, { starter, defineId: versions && { in: versions } });
}

export async function copiedList(
  unit: Unit,
  me: Person,
  { limit, cursor, unread }: Window & { unread?: boolean },
): Promise<Page<CopyItem>> {
  const found = await unit.tx.$queryRaw<(Place & { unread: boolean })[]>`
    SELECT copied_at AS at, instance_id AS "instanceId", 0 AS number, read_at IS NULL AS unread FROM copy
    WHERE username = ${me.username} AND (copied_at, instance_id) < (${cursor.at}, ${cursor.instanceId})
      ${unread === undefined ? Prisma.empty : Prisma.sql`AND (read_at IS NULL) = ${unread}`}
    ORDER BY copied_at DESC, instance_id DESC LIMIT ${limit + 1}`;
  const { rows, nextCursor } = cut(found, limit, cursorAt);

  const items = await listed(unit, me, rows, ({ at, unread }, { row }) => ({
    ...row,
    copiedAt: at.toISOString(),
    unread,
  }));
  const readAt = unread === undefined ? undefined : unread ? null : { not: null };
  return { items, total: await unit.tx.copy.count({ where: { username: me.username, readAt } }), nextCursor };
}

async function requestList(
  unit: Unit,
  me: Person,
  { limit, cursor, state, flow, businessKey }: Filter,
  scope: Prisma.ProcessInstanceWhereInput,
): Promise<Page<RequestRow>> {
  const where = { ...scope, status: state, businessKey, define: flow ? { name: flow } : undefined };
  const found = await unit.tx.processInstance.findMany({
    where: { ...where, id: cursor ? { lt: BigInt(cursor) } : undefined },
    orderBy: { id: "desc" },
    take: limit + 1,
    select: { id: true },
  });
  const { rows, nextCursor } = cut(found, limit, ({ id }) => `${id}`);

  const ids = rows.map(({ id }) => ({ instanceId: id }));
  const items = await listed(unit, me, ids, (_, { row }) => row);
  return { items, total: await unit.tx.processInstance.count({ where }), nextCursor };
}
