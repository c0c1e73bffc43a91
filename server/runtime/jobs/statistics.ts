import type { PgTransaction } from "../../db/client/transaction";

const hasOutgrown = `
  SELECT FROM pg_class
  WHERE oid = 'job'::regclass AND pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages + 8`;

/**
 * Analyses the job table once it has doubled. Prepared statements keep the plan that suited the table when they were
 * made, and that is a scan if it was nearly empty. A burst of jobs leaves thousands of dead rows long before autovacuum
 * next looks, and each action would read them all.
 */
export async function refreshStatistics(pg: PgTransaction): Promise<void> {
  if ((await pg.read({ sql: hasOutgrown })).length > 0) await pg.write({ sql: "ANALYZE (SKIP_LOCKED) job" });
}
