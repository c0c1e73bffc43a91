import { stdSerializers } from "pino";
import { z } from "zod";

/** PostgreSQL's codes for a bad value and for a trigger's own error, whose messages may quote what was written. */
const quoting = z.string().regex(/^(22|P0)\w{3}$/);
const fromPrisma = z.object({
  meta: z.object({ driverAdapterError: z.object({ cause: z.object({ originalCode: quoting }) }) }),
});

/** An error for the log, less whatever the database or its client repeats of a row, hidden fields and all. */
export function discreetError(error: Error): object {
  if (!(error instanceof Error)) return error;
  const { meta: _meta, detail: _detail, where: _where, ...logged } = stdSerializers.err(error);
  const code = fromPrisma.safeParse(error).data?.meta.driverAdapterError.cause.originalCode;
  const sqlState = code ?? quoting.safeParse(logged.code).data;
  // Prisma prints the arguments of a call that it finds wrong, and says why on the last line.
  const why = error.name === "PrismaClientValidationError" && error.message.split("\n").at(-1);
  const message = sqlState ? `The database refused a value (${sqlState})` : why;
  return message ? { ...logged, message, stack: error.stack?.replace(error.message, message) } : logged;
}
