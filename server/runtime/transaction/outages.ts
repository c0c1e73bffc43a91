import { z } from "zod";
import { Refusal } from "../../core/refusal";
import { NoConnection, TransactionOver } from "../../db/client/wire";
import { Prisma } from "../../db/generated/client";
import { messageOf } from "../../machine/setup-error";
import { refusal } from "../refusals";

const messages = {
  DATABASE_UNAVAILABLE: "The database cannot be reached.",
  DATABASE_BUSY: "The database is busy with other calls.",
  TRANSACTION_TIMED_OUT: "The call took too long, and changed nothing.",
};

type Outage = keyof typeof messages;

/** pg gives this error no code. */
const poolIsFull = "timeout exceeded when trying to connect";

const sqlStates: [RegExp, Outage][] = [
  // A serialisation failure, a deadlock, a lock that did not come in time.
  [/^(40001|40P01|55P03)$/, "DATABASE_BUSY"],
  [/^(57014|25P03)$/, "TRANSACTION_TIMED_OUT"],
  // A broken connection, a lack of resources, a server that is stopping or starting.
  [/^(08|53|57P)/, "DATABASE_UNAVAILABLE"],
];

/** COMMIT and a wire throw the driver's error as it is, and any other statement has it wrapped by Prisma. */
const driverError = z.object({ cause: z.object({ originalCode: z.string() }) });

/** The refusal for a failure that is no fault of the call, which may therefore be tried again. */
export function outageOf(error: unknown): Refusal | undefined {
  const reason = reasonOf(error);
  return reason && refusal(reason, `${messages[reason]} Try again.`);
}

/** Whether a transaction failed for want of the database. One that ran out of time may be the call's own fault. */
export function isOutage(error: unknown): boolean {
  return error instanceof Refusal && error.reason.startsWith("DATABASE_");
}

function reasonOf(error: unknown): Outage | undefined {
  if (error instanceof NoConnection)
    return messageOf(error.cause) === poolIsFull ? "DATABASE_BUSY" : "DATABASE_UNAVAILABLE";
  if (error instanceof TransactionOver) return "TRANSACTION_TIMED_OUT";

  const known = error instanceof Prisma.PrismaClientKnownRequestError ? error : undefined;
  if (known?.code === "P2028") return known.meta?.timeout ? "TRANSACTION_TIMED_OUT" : "DATABASE_BUSY";
  const sqlState = driverError.safeParse(known?.meta?.driverAdapterError ?? error).data?.cause.originalCode ?? "";
  return sqlStates.find(([pattern]) => pattern.test(sqlState))?.[1];
}
