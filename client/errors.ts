import { isTRPCClientError } from "@trpc/client";
import type { ErrorShape, Reason } from "./router.js";

export type Refusal = ErrorShape["data"] & { message: string };

/** What Assent said of a call that it turned down. Nothing if no answer came, or the error is not a call's. */
export function refusalOf(error: unknown): Refusal | undefined {
  return isTRPCClientError(error) && error.data?.reason ? { ...error.data, message: error.message } : undefined;
}

export function reasonOf(error: unknown): Reason | undefined {
  return refusalOf(error)?.reason;
}
