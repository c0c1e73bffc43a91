import { stdSerializers } from "pino";
import { z } from "zod";

/** PostgreSQL's codes for a bad value and for a trigger's own error, whose messages may quote what was written. */
const quoting = /^(22|P0)\w{3}$/;
const ofAdapter = z
  .object({ cause: z.object({ originalCode: z.string() }) })
  .transform(({ cause }) => cause.originalCode);
/** Prisma wraps its adapter's error, and the adapter wraps the driver's. */
const sqlState = z.union([
  z.object({ meta: z.object({ driverAdapterError: ofAdapter }) }).transform(({ meta }) => meta.driverAdapterError),
  ofAdapter,
  z.object({ code: z.string(), severity: z.string() }).transform(({ code }) => code),
]);

/**
 * Serialises an error for the log, without the row values that PostgreSQL or Prisma quote, which may be hidden fields.
 */
export function redactedError(error: Error): object {
  if (!(error instanceof Error)) return error;
  const { meta: _meta, cause: _cause, detail: _detail, where: _where, ...logged } = stdSerializers.err(error);
  const code = sqlState.safeParse(error).data ?? "";
  // Prisma prints the arguments of a call that it finds wrong, and says why on the last line.
  const why = error.name === "PrismaClientValidationError" && error.message.split("\n").at(-1);
  const message = quoting.test(code) ? `The database refused a value (${code})` : why;
  return message ? { ...logged, message, stack: error.stack?.replace(error.message, message) } : logged;
}
