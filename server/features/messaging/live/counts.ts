import { type Reader, standingOf } from "../../../runtime/actions/access";

export interface BadgeCounts {
  todo: number;
  unread: number;
  notices: number;
  incidents: number;
}

/** The numbers beside the navigation, in one statement: every open page asks for them at every change. */
export async function countsOf({ unit: { tx, runtime }, me, directory }: Reader): Promise<BadgeCounts> {
  const [{ stuck, ...own }] = await tx.$queryRaw<[BadgeCounts & { stuck: { id: number; count: number }[] }]>`
    SELECT (SELECT count(*)::int FROM inbox_item WHERE username = ${me.username}) AS todo,
           (SELECT count(*)::int FROM copy WHERE username = ${me.username} AND read_at IS NULL) AS unread,
           (SELECT count(*)::int FROM notice WHERE username = ${me.username} AND unread AND kind NOT IN (
             SELECT unnest(not_in_app) FROM preference WHERE username = ${me.username})) AS notices,
           (SELECT coalesce(json_agg(v), '[]') FROM (
             SELECT (SELECT define_id FROM process_instance WHERE id = instance_id) AS id, count(*)
             FROM incident GROUP BY 1) v) AS stuck`;

  let incidents = 0;
  for (const { id, count } of stuck) {
    const { flow } = await runtime.definitions.version(tx, id);
    if (standingOf(flow, me, directory) !== "none") incidents += count;
  }
  return { ...own, incidents };
}
