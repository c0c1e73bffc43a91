import { z } from "zod";
import type { Event } from "../../../core/engine/event";
import { Prisma } from "../../../db/generated/client";
import { horizon } from "../../../db/store/feed-position";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { forward } from "../../../runtime/paging";
import { type AppEvent, appEventsOf } from "./app-event";

export const feedSchema = z.strictObject({
  /** Left out, the feed begins with the oldest event. */
  cursor: z
    .string()
    .regex(/^\d{1,18}_\d{1,18}_\d{1,9}$/, "Send the cursor of the last reply")
    .nullish(),
  ...forward,
  /** Counts actions, each of which may have several events. */
  limit: forward.limit,
});

export interface FeedPage {
  events: AppEvent[];
  /** Keep it, and send it next time. It never expires. */
  cursor: string;
  /** Whether asking again at once would give more. */
  more: boolean;
}

interface Row {
  position: bigint;
  instanceId: string;
  seq: number;
  at: Date;
  events: Event[];
  flow: string;
  businessKey: string | null;
}

/** The events of the flows that the reader administers or owns, each once, and each request's in order. */
export async function readFeed(reader: Reader, { cursor, limit }: z.infer<typeof feedSchema>): Promise<FeedPage> {
  const { tx } = reader.unit;
  const [position = 0n, instanceId = 0n, seq = 0n] = cursor?.split("_").map(BigInt) ?? [];
  const versions = await administeredVersions(reader);
  const [{ end }] = await tx.$queryRaw<[{ end: bigint }]>`SELECT ${horizon} AS end`;
  const found = await tx.$queryRaw<Row[]>`
    SELECT position, instance_id::text AS "instanceId", seq, at, events, d.name AS flow, business_key AS "businessKey"
    FROM history JOIN process_instance p ON p.id = instance_id JOIN process_define d ON d.id = define_id
    WHERE (position, instance_id, seq) > (${position}::bigint, ${instanceId}::bigint, ${seq}::int) AND position < ${end}
      ${versions ? Prisma.sql`AND define_id = ANY (${versions}::int[])` : Prisma.empty}
    ORDER BY position, instance_id, seq LIMIT ${limit + 1}`;

  const rows = found.slice(0, limit);
  const last = found.length > limit ? rows.at(-1) : undefined;
  const caughtUp = end > position ? `${end}_0_0` : `${position}_${instanceId}_${seq}`;
  return {
    events: rows.flatMap(({ instanceId, flow, businessKey, ...action }) =>
      appEventsOf({ instanceId, flow, businessKey }, action),
    ),
    cursor: last ? `${last.position}_${last.instanceId}_${last.seq}` : caughtUp,
    more: last !== undefined,
  };
}
