import type pg from "pg";
import { driverAddress, withoutSchema } from "./address";
import { ReadOnlyServer } from "./failures";

export interface Timeouts {
  /** How long a call waits for a free connection. */
  connectMs: number;
  /** How long a statement waits for a row that another transaction holds. */
  lockMs: number;
  /** How long a transaction, and so any statement in it, may take. */
  transactionMs: number;
  /** How long a listener may take over one event before it is given the next. */
  listenerMs: number;
}

export const defaultTimeouts: Timeouts = {
  connectMs: 2_000,
  lockMs: 10_000,
  transactionMs: 30_000,
  listenerMs: 10_000,
};

export function poolSettings(databaseUrl: string, timeouts = defaultTimeouts): pg.PoolConfig {
  return {
    ...poolerSettings(databaseUrl, timeouts),
    connectionString: driverAddress(databaseUrl),
    ...serverTimeouts(timeouts),
  };
}

/** For PgBouncer in transaction mode, which takes no time-outs at start-up. Each transaction sets its own instead. */
export function poolerSettings(poolerUrl: string, timeouts = defaultTimeouts): pg.PoolConfig {
  return {
    connectionString: driverAddress(withoutSchema(poolerUrl)),
    onConnect: prepareSession,
    connectionTimeoutMillis: timeouts.connectMs,
    // A connection's prepared statements are worth keeping, but it must not gather them for ever.
    idleTimeoutMillis: 60_000,
    maxLifetimeSeconds: 3_600,
  };
}

/** The limits that PostgreSQL itself enforces, by the names of its settings. */
export function serverTimeouts({ lockMs, transactionMs }: Timeouts): Record<string, number> {
  return {
    lock_timeout: lockMs,
    statement_timeout: transactionMs,
    // Frees the locks of a process that froze or lost its network.
    idle_in_transaction_session_timeout: 2 * transactionMs,
  };
}

async function prepareSession(client: pg.ClientBase): Promise<void> {
  // The pool listens for errors only while a connection is idle, and an error that nobody hears ends the process.
  client.on("error", () => {});
  // Prisma takes the session to be in UTC. As a start-up option, this would give way to any options in the URL.
  await client.query("SET TIME ZONE 'UTC'");
  // A replica would answer queries from old data and fail every action, so it is not used at all.
  const { rows } = await client.query("SHOW transaction_read_only");
  if (rows[0].transaction_read_only === "on") throw new ReadOnlyServer();
}
