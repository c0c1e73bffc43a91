import { type TRPC_ERROR_CODE_KEY, type TRPCDefaultErrorShape, TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import type { Logger } from "pino";
import { ZodError } from "zod";
import { Refusal, type RefusalKind } from "../../core/refusal";
import { unparsable } from "../../runtime/refusals";
import { outageOf } from "../../runtime/transaction/outages";
import type { Reason } from "./reasons";

const codes: Record<RefusalKind, TRPC_ERROR_CODE_KEY> = {
  invalid: "BAD_REQUEST",
  unauthenticated: "UNAUTHORIZED",
  forbidden: "FORBIDDEN",
  notFound: "NOT_FOUND",
  conflict: "CONFLICT",
  unprocessable: "UNPROCESSABLE_CONTENT",
  tooLarge: "PAYLOAD_TOO_LARGE",
  tooOften: "TOO_MANY_REQUESTS",
  unavailable: "SERVICE_UNAVAILABLE",
};

/** The error of every failed call. Everything but `cause` is safe to show to the caller. */
export class AssentError extends TRPCError {
  constructor(
    code: TRPC_ERROR_CODE_KEY,
    readonly reason: Reason,
    message: string,
    readonly details: Record<string, unknown>,
    cause: unknown,
  ) {
    super({ code, message, cause });
  }
}

export interface WireError extends Omit<TRPCDefaultErrorShape, "data"> {
  data: Omit<TRPCDefaultErrorShape["data"], "stack"> & Pick<AssentError, "reason" | "details">;
}

/** Explains a procedure's failure, and logs it if it is a defect. */
export function assentError(error: TRPCError, log: Logger, call: { path: string; reqId?: string }): AssentError {
  if (error instanceof AssentError) return error;
  const explained = explain(error);
  if (explained.code === "INTERNAL_SERVER_ERROR") log.error({ err: error.cause ?? error, ...call }, "A call failed");
  return explained;
}

/**
 * Formats an error for the reply, including those that come before any procedure: no credential, bad JSON, an unknown
 * path.
 */
export function wireError({ error, path }: { error: TRPCError; path: string | undefined }): WireError {
  const explained = error instanceof AssentError ? error : explain(error);
  const { code, message, reason, details } = explained;
  const httpStatus = getHTTPStatusCodeFromError(explained);
  return { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus, path, reason, details } };
}

function explain(error: TRPCError): AssentError {
  const { code, cause } = error;
  const refused = refusalIn(error);
  if (refused) {
    return new AssentError(codes[refused.kind], refused.reason as Reason, refused.message, refused.details, refused);
  }
  if (code !== "INTERNAL_SERVER_ERROR") return new AssentError(code, code, error.message, {}, cause);
  return new AssentError(code, "INTERNAL_ERROR", "Something went wrong. The server's log has the cause.", {}, cause);
}

function refusalIn({ code, cause }: TRPCError): Refusal | undefined {
  if (cause instanceof Refusal) return cause;
  if (code !== "BAD_REQUEST" || !(cause instanceof ZodError)) return outageOf(cause);
  return unparsable(cause);
}
