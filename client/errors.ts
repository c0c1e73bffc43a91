import { isTRPCClientError } from "@trpc/client";
import type { ErrorShape, Reason } from "./router.js";

export type Refusal = ErrorShape["data"] & { message: string };

/** Assent's reason for refusing a call. It is undefined if no answer came, or if the error is not from a call. */
export function refusalOf(error: unknown): Refusal | undefined {
  return isTRPCClientError(error) && error.data?.reason ? { ...error.data, message: error.message } : undefined;
}

export function reasonOf(error: unknown): Reason | undefined {
  return refusalOf(error)?.reason;
}
