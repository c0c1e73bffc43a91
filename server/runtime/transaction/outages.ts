import pg from "pg";
import { z } from "zod";
import { Refusal } from "../../core/refusal";
import {
  DiskFull,
  NoConnection,
  PoolFull,
  ReadOnlyServer,
  StalePlan,
  sqlStates,
  TransactionOver,
} from "../../db/client/failures";
import { Prisma } from "../../db/generated/client";
import { refusal } from "../refusals";

const messages = {
  DATABASE_UNAVAILABLE: "The database cannot be reached. Try again.",
  DATABASE_READ_ONLY: "The database server is read-only, as a replica is. Try again.",
  DATABASE_FULL: "The database's disk is full. Try again when an administrator has made room.",
  DATABASE_BUSY: "The database is busy with other calls. Try again.",
  TRANSACTION_TIMED_OUT: "The call took too long, and changed nothing. Try again.",
};

type Outage = keyof typeof messages;

const byFailure: [new () => Error, Outage][] = [
  [NoConnection, "DATABASE_UNAVAILABLE"],
  [ReadOnlyServer, "DATABASE_READ_ONLY"],
  [DiskFull, "DATABASE_FULL"],
  [PoolFull, "DATABASE_BUSY"],
  [StalePlan, "DATABASE_BUSY"],
  [TransactionOver, "TRANSACTION_TIMED_OUT"],
];

/** The first match counts. */
const bySqlState: [RegExp, Outage][] = [
  [new RegExp(sqlStates.readOnly), "DATABASE_READ_ONLY"],
  [new RegExp(sqlStates.diskFull), "DATABASE_FULL"],
  // A serialisation failure, a deadlock, a lock that did not come in time, or a server short of memory.
  [/^(40001|40P01|55P03|53)/, "DATABASE_BUSY"],
  // A statement, or an idle transaction, that ran out of time.
  [/^(57014|25P03)/, "TRANSACTION_TIMED_OUT"],
  // A broken connection, or a server that is stopping or starting.
  [/^(08|57P)/, "DATABASE_UNAVAILABLE"],
];

/** How Prisma wraps the error of one of its own statements. */
const wrapped = z.object({ driverAdapterError: z.object({ cause: z.object({ originalCode: z.string() }) }) });

/** The refusal for a failure that is no fault of the call, which may therefore be tried again. */
export function outageOf(error: unknown): Refusal | undefined {
  const reason = reasonOf(error);
  return reason && refusal(reason, messages[reason]);
}

/**
 * Whether a transaction failed because of the database. A time-out does not count, since the call itself may be at
 * fault.
 */
export function isOutage(error: unknown): boolean {
  return error instanceof Refusal && error.reason.startsWith("DATABASE_");
}

function reasonOf(error: unknown): Outage | undefined {
  if (error instanceof pg.DatabaseError) return ofSqlState(error.code);
  if (!(error instanceof Prisma.PrismaClientKnownRequestError)) {
    return byFailure.find(([failure]) => error instanceof failure)?.[1];
  }
  // Prisma's own limits: the transaction's time-out, or the wait for it to begin.
  if (error.code === "P2028") return error.meta?.timeout ? "TRANSACTION_TIMED_OUT" : "DATABASE_BUSY";
  // When BEGIN fails just before one of Prisma's statements, Prisma gives PostgreSQL's code as its own.
  return ofSqlState(wrapped.safeParse(error.meta).data?.driverAdapterError.cause.originalCode ?? error.code);
}

function ofSqlState(code = ""): Outage | undefined {
  return bySqlState.find(([pattern]) => pattern.test(code))?.[1];
}
