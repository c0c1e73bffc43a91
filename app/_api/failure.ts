import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "@/server/api/routers/root";

/** What went wrong with a call, whichever way it was made. */
export interface Failure {
  reason?: string;
  message: string;
  details?: Record<string, unknown>;
  status?: number;
}

/** Normalises a tRPC error. Others, such as a sign-in error or a batch's refused item, have this shape already. */
export function failureOf(error: unknown): Failure {
  if (!isTRPCClientError<AppRouter>(error)) return error as Failure;
  const { message, data } = error;
  return data ? { ...data, message, status: data.httpStatus } : { reason: "UNREACHABLE", message };
}

export function isSignedOut(error: unknown): boolean {
  return isTRPCClientError<AppRouter>(error) && error.data?.httpStatus === 401;
}

/** Whether no reply came, so that the call may or may not have had its effect. */
export function isUnanswered(error: unknown): boolean {
  return !!error && failureOf(error).reason === "UNREACHABLE";
}

/** Whether the same call might work in a moment. A table's service has had its time already, so that is told at once. */
export function isTransient(error: unknown): boolean {
  const { status, reason } = failureOf(error);
  return isUnanswered(error) || (status === 503 && reason !== "SOURCE_FAILED");
}
