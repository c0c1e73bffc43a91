import { createHash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import { LRUCache } from "lru-cache";
import type pg from "pg";
import { type Prisma, PrismaClient } from "../generated/client";
import { Connection } from "./connection";
import { type Switchboard, tellLoss } from "./wire";

export type Tx = Prisma.TransactionClient;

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
    connectionString: databaseUrl,
    Client: Connection,
    // Prisma takes the session to be in UTC. As a start-up option, this would give way to any options in the URL.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
    connectionTimeoutMillis: timeouts.connectMs,
    lock_timeout: timeouts.lockMs,
    statement_timeout: timeouts.transactionMs,
    // Frees the locks of a process that froze or lost its network.
    idle_in_transaction_session_timeout: 2 * timeouts.transactionMs,
    // A connection's prepared statements are worth keeping, but it must not gather them for ever.
    idleTimeoutMillis: 60_000,
    maxLifetimeSeconds: 3_600,
  };
}

export function connect(
  pool: pg.Pool,
  timeouts: Timeouts,
  switchboard: Switchboard,
  onConnectionError: (error: Error) => void,
): PrismaClient {
  // With no listener, an idle connection that drops would end the process.
  pool.on("error", onConnectionError);
  const driver = new PrismaPg(pool, {
    statementNameGenerator: ({ sql }) => statementNames.memo(sql),
    onConnectionError,
  });
  const db = new PrismaClient({
    adapter: {
      provider: driver.provider,
      adapterName: driver.adapterName,
      connect: () => driver.connect().then((adapter) => wired(adapter, switchboard)),
    },
    errorFormat: "minimal",
    // The pool gives up first, since only it can tell being full from being unable to connect.
    transactionOptions: { maxWait: timeouts.connectMs + 1_000, timeout: timeouts.transactionMs },
  });
  return withLazyHandles(db);
}

/**
 * Prisma makes each transaction a handle with a key for every model, which takes as long as the engine does, and an
 * ordinary action never touches it. This defers the making to its first use. It is our one use of a private method.
 */
function withLazyHandles(db: PrismaClient): PrismaClient {
  const { _createItxClient: make } = db as unknown as { _createItxClient(...args: unknown[]): Tx };
  return Object.assign(db, {
    _createItxClient(...args: unknown[]): Tx {
      let handle: Tx | undefined;
      return new Proxy({} as Tx, {
        get: (_, key) => {
          handle ??= make.apply(this, args);
          const member: unknown = Reflect.get(handle, key);
          return typeof member === "function" ? member.bind(handle) : member;
        },
      });
    },
  });
}

const statementNames = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (sql) => createHash("sha1").update(sql).digest("base64url"),
});

function wired(adapter: SqlDriverAdapter, switchboard: Switchboard): SqlDriverAdapter {
  const { queryRaw, startTransaction } = adapter;
  adapter.queryRaw = (query) => queryRaw.call(adapter, query).catch(tellLoss);
  adapter.startTransaction = (isolationLevel) =>
    startTransaction.call(adapter, isolationLevel).then((transaction) => switchboard.connect(transaction), tellLoss);
  return adapter;
}
