import type pg from "pg";
import { Connection } from "./connection";
import { defaultTimeouts, poolSettings } from "./database";

/**
 * `poolSettings` for PgBouncer in transaction mode, where each transaction may run in another session. Nothing may be
 * left in a session, so no statement is named, and each transaction sets its own time-outs. The time zone is one of
 * the few settings that PgBouncer carries from session to session.
 */
export function poolerSettings(poolerUrl: string, timeouts = defaultTimeouts): pg.PoolConfig {
  const { lock_timeout, statement_timeout, idle_in_transaction_session_timeout, ...settings } = poolSettings(
    poolerUrl,
    timeouts,
  );
  const limits = Object.entries({ lock_timeout, statement_timeout, idle_in_transaction_session_timeout });
  const begin = ["BEGIN", ...limits.map(([name, ms]) => `SET LOCAL ${name} = ${Number(ms)}`)].join("; ");

  // A `Connection` sends everything through this method, its BEGIN included.
  class Guest extends Connection {}
  Object.assign(Guest.prototype, {
    query(this: pg.Client, sent: string | pg.QueryConfig, ...rest: unknown[]): unknown {
      const query = typeof sent === "string" ? { text: sent } : sent;
      const text = query.text === "BEGIN" ? begin : query.text;
      return Reflect.apply(Connection.prototype.query, this, [{ ...query, text, name: undefined }, ...rest]);
    },
  });
  return { ...settings, Client: Guest };
}
