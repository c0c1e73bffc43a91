import type { Status } from "../../../core/engine/state";
import { Prisma } from "../../../db/generated/client";
import { ownDecision } from "../../../db/store/rows";
import { type StatsScope, within } from "./facts";
import { bucketStarts, type Granularity } from "./period";

const { sql, raw } = Prisma;

export interface Bucket {
  /** With the offset that the reader's time zone had then. */
  start: string;
  count: number;
  /** The count by the state that the requests are in now. */
  states: Partial<Record<Status, number>>;
}

const subjects = {
  requests: { rows: sql`process_instance p`, at: sql`created_at` },
  tasks: {
    rows: sql`done_task JOIN process_instance p ON p.id = instance_id AND ${raw(ownDecision)}`,
    at: sql`done_at`,
  },
};

/** Requests by when they started, or tasks by when they were decided. Empty buckets are there too. */
export async function trend(scope: StatsScope, granularity: Granularity, of: keyof typeof subjects): Promise<Bucket[]> {
  const { rows, at } = subjects[of];
  const starts = bucketStarts(scope.period, granularity).map(
    (start) => `${start.toISO({ suppressMilliseconds: true })}`,
  );
  const counts = await scope.tx.$queryRaw<{ place: number; status: Status; count: number }[]>`
    SELECT width_bucket(${at}, ${starts}::timestamptz[]) AS place, status, count(*)::int AS count
    FROM ${rows} WHERE ${scope.chosen} AND ${within(scope.period, at)} GROUP BY 1, 2`;

  const buckets = starts.map((start): Bucket => ({ start, count: 0, states: {} }));
  for (const { place, status, count } of counts) {
    const bucket = buckets[place - 1] as Bucket;
    bucket.count += count;
    bucket.states[status] = count;
  }
  return buckets;
}
