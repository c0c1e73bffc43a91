import type pg from "pg";
import type { Tx } from "../client/database";

// The feed is history in the order of transaction ids. Transactions commit in any order, so a reader stops short of
// the oldest one that is still open: whatever commits later lies beyond that point, and so beyond every cursor.
//
// Transaction ids can go back after a crash, a failover or a restore. So the feed is cut into eras, one for each
// unbroken run of PostgreSQL. A row's position is its transaction's id plus its era's shift, which puts it after every
// row of the eras before. No clock has a part in this.

export interface Era {
  /** The era's lowest position. */
  shift: bigint;
  /** Random, so that an era that a restore has lost is not taken for the one that replaced it. */
  tag: string;
  /**
   * Every row before this position has been committed, and so is safe to read. It is null for past eras, which are
   * complete.
   */
  horizon: bigint | null;
}

/** Oldest first. After a restart there is no current era until the first action. */
export function erasOf(tx: Tx): Promise<Era[]> {
  return tx.$queryRaw`
    SELECT shift, tag, pg_snapshot_xmin(pg_current_snapshot())::text::bigint + current.shift AS horizon
    FROM feed_era LEFT JOIN current_feed_era current USING (shift) ORDER BY shift`;
}

const shift = "coalesce((SELECT shift FROM current_feed_era), begin_feed_era())";

/**
 * SQL for the position of a new history row. It must not be before the request's previous row: transaction 10 may get
 * the request's lock after transaction 11, and its action must still come second. So the position is at least
 * the id of the newest transaction that has ended. The previous action's transaction has ended, since it released the
 * lock. A later position is always safe.
 */
export const newPosition = `
  greatest(pg_current_xact_id()::text::bigint, pg_snapshot_xmax(pg_current_snapshot())::text::bigint - 1) + ${shift}`;

/**
 * Begins a new era if PostgreSQL has restarted. Left to the first action, this would make other actions wait for its
 * commit.
 */
export async function alignFeed(client: pg.Client): Promise<void> {
  await client.query(`DO $$ BEGIN IF to_regclass('feed_era') IS NOT NULL THEN PERFORM ${shift}; END IF; END $$`);
}
