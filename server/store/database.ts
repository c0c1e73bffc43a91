import { createHash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { LRUCache } from "lru-cache";
import type pg from "pg";
import { type Prisma, PrismaClient } from "./generated/client";

export type Tx = Prisma.TransactionClient;

export interface Timeouts {
  /** How long a call waits for a free connection. */
  connectMs: number;
  /** How long a statement waits for a row that another transaction holds. */
  lockMs: number;
  /** How long a transaction, and so any statement in it, may take. */
  transactionMs: number;
}

export const defaultTimeouts: Timeouts = { connectMs: 2_000, lockMs: 10_000, transactionMs: 30_000 };

export function poolSettings(databaseUrl: string, timeouts = defaultTimeouts): pg.PoolConfig {
  return {
    connectionString: databaseUrl,
    // Prisma reads and writes timestamps as if the session were in UTC.
    options: "-c TimeZone=UTC",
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

export function connect(pool: pg.Pool, timeouts: Timeouts, onConnectionError: (error: Error) => void): PrismaClient {
  const driver = new PrismaPg(pool, {
    statementNameGenerator: ({ sql }) => statementNames.memo(sql),
    onPoolError: onConnectionError,
    onConnectionError,
  });
  return new PrismaClient({
    adapter: {
      provider: driver.provider,
      adapterName: driver.adapterName,
      connect: () => driver.connect().then(fenced),
    },
    errorFormat: "minimal",
    transactionOptions: { maxWait: timeouts.connectMs, timeout: timeouts.transactionMs },
  });
}

const statementNames = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (sql) => createHash("sha1").update(sql).digest("base64url"),
});

function fenced(adapter: SqlDriverAdapter): SqlDriverAdapter {
  const begin = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = (isolationLevel) => begin(isolationLevel).then(fence);
  return adapter;
}

/**
 * Lets no statement follow a transaction's end. One Prisma call can be several statements, and when the
 * time-out strikes between two, Prisma sends the rest after its ROLLBACK, where each would commit alone.
 */
function fence(transaction: Transaction): Transaction {
  let ended = false;
  const guard =
    <Result>(send: (query: SqlQuery) => Promise<Result>) =>
    (query: SqlQuery): Promise<Result> => {
      if (ended) return Promise.reject(new TransactionOver());
      ended = query.sql === "COMMIT" || query.sql === "ROLLBACK";
      return send.call(transaction, query);
    };
  transaction.queryRaw = guard(transaction.queryRaw);
  transaction.executeRaw = guard(transaction.executeRaw);
  return transaction;
}

export class TransactionOver extends Error {}
