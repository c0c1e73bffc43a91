import type { UnitOfWork } from "./unit-of-work";

const lockSql =
  "SELECT pg_advisory_xact_lock(hashtextextended(key, 0))::text FROM json_array_elements_text($1::json) key";

/**
 * Locks things that may have no row yet, in the order of their names, until the transaction ends. The locks leave with
 * the next statement, which sees all that their last holder committed. To avoid deadlocks, a call takes its locks in
 * this order: requests, number series, exclusive values, balances.
 */
export function lockNamed({ pg }: UnitOfWork, kind: "series" | "exclusive", names: readonly string[]): void {
  if (names.length === 0) return;
  const keys = [...new Set(names)].sort().map((name) => `${kind} ${name}`);
  pg.sendWithNext({ sql: lockSql, args: [JSON.stringify(keys)] });
}
