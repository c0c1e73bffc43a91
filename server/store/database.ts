import { createHash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import {
  isDriverAdapterError,
  type SqlDriverAdapter,
  type SqlQuery,
  type Transaction,
} from "@prisma/driver-adapter-utils";
import { LRUCache } from "lru-cache";
import type pg from "pg";
import { Connection } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";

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

export function connect(pool: pg.Pool, timeouts: Timeouts, onConnectionError: (error: Error) => void): PrismaClient {
  // With no listener, an idle connection that drops would end the process.
  pool.on("error", onConnectionError);
  const driver = new PrismaPg(pool, {
    statementNameGenerator: ({ sql }) => statementNames.memo(sql),
    onConnectionError,
  });
  return new PrismaClient({
    adapter: {
      provider: driver.provider,
      adapterName: driver.adapterName,
      connect: () => driver.connect().then(guarded),
    },
    errorFormat: "minimal",
    transactionOptions: { maxWait: timeouts.connectMs, timeout: timeouts.transactionMs },
  });
}

const statementNames = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (sql) => createHash("sha1").update(sql).digest("base64url"),
});

export class NoConnection extends Error {}
export class TransactionOver extends Error {}

function guarded(adapter: SqlDriverAdapter): SqlDriverAdapter {
  const { queryRaw, startTransaction } = adapter;
  adapter.queryRaw = (query) => queryRaw.call(adapter, query).catch(tellLoss);
  adapter.startTransaction = (isolationLevel) => startTransaction.call(adapter, isolationLevel).then(fenced, tellLoss);
  return adapter;
}

/**
 * Lets no statement follow a transaction's end. One Prisma call can be several statements, and when the
 * time-out strikes between two, Prisma sends the rest after its ROLLBACK, where each would commit alone.
 */
function fenced(transaction: Transaction): Transaction {
  let ended = false;
  let previous: Promise<unknown> = Promise.resolve();
  function fence<Result>(send: (query: SqlQuery) => Promise<Result>): typeof send {
    return (query) => {
      if (ended) return Promise.reject(new TransactionOver("The transaction is over"));
      ended = query.sql === "COMMIT" || query.sql === "ROLLBACK";
      // Prisma loads relations side by side, and pg wants one statement at a time.
      const sendNow = (): Promise<Result> => send.call(transaction, query).catch(tellLoss);
      const sent = previous.then(sendNow, sendNow);
      previous = sent;
      return sent;
    };
  }
  transaction.queryRaw = fence(transaction.queryRaw);
  transaction.executeRaw = fence(transaction.executeRaw);
  return transaction;
}

/** Only here can the driver's plain errors, which all mean a lost or missing connection, be told from anyone else's. */
function tellLoss(error: Error): never {
  const isLoss = isDriverAdapterError(error) ? socketFaults.includes(error.cause.kind) : error.name === "Error";
  throw isLoss ? new NoConnection("There is no connection to the database", { cause: error }) : error;
}

const socketFaults = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];
