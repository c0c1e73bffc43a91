import type pg from "pg";
import { Prisma } from "../generated/client";

// The feed is history in the order of transaction ids. Transactions commit in any order, so a reader stops short of
// the oldest one that is still open: whatever commits later lies beyond that point, and so beyond every cursor.

const shift = "(SELECT shift FROM feed_clock)";

/** No row before this position can still appear. */
export const horizon = Prisma.raw(`(pg_snapshot_xmin(pg_current_snapshot())::text::bigint + ${shift})`);

/**
 * The position of the new history row `r`. A transaction can get its id before one that beats it to the request's
 * lock, so the row is never placed before the request's last. Placing a row later is always safe.
 */
export const newPosition = `greatest(
  pg_current_xact_id()::text::bigint + ${shift},
  (SELECT position FROM history WHERE instance_id = r.id AND seq = r.seq - 1))`;

/**
 * After a restore or a failover, transaction ids may begin again lower down. So on a server that is new or has been
 * restarted, positions jump to the time in microseconds, which they never overtake and no earlier cursor has reached.
 */
export async function alignFeed(client: pg.Client): Promise<void> {
  await client.query(`
    DO $$ BEGIN
      IF to_regclass('feed_clock') IS NULL THEN RETURN; END IF;
      IF (SELECT server_started_at FROM feed_clock) = pg_postmaster_start_time() THEN RETURN; END IF;
      -- Waits for the actions that have used the old shift.
      LOCK TABLE history IN SHARE MODE;
      UPDATE feed_clock SET
        server_started_at = pg_postmaster_start_time(),
        shift = extract(epoch FROM clock_timestamp()) * 1000000 - pg_current_xact_id()::text::bigint;
    END $$`);
}
