import type { ZodError } from "zod";
import { type InputIssue, inputIssueOf } from "../core/input-issue";
import { type Refusal, refusalsOf } from "../core/refusal";

export const runtimeRefusals = {
  INVALID_INPUT: "invalid",
  NOT_SIGNED_IN: "unauthenticated",
  ACCESS_DENIED: "forbidden",
  FLOW_NOT_FOUND: "notFound",
  FLOW_DISABLED: "conflict",
  REQUEST_NOT_FOUND: "notFound",
  REQUEST_OPEN: "conflict",
  ROWS_UNCHECKED: "unavailable",
  CHANGED_MEANWHILE: "conflict",
  REMOVED_MEANWHILE: "conflict",
  REQUEST_IN_PROGRESS: "conflict",
  CALLS_OUTSTANDING: "conflict",
  NOT_COPIED: "notFound",
  BATCH_NOT_ALLOWED: "forbidden",
  REFUSED_BY_RULE: "unprocessable",
  IDEMPOTENCY_KEY_REUSED: "unprocessable",
  TRANSACTION_ENDED: "conflict",
  // Each of these may be tried again, with the same idempotency key.
  DATABASE_UNAVAILABLE: "unavailable",
  DATABASE_READ_ONLY: "unavailable",
  DATABASE_FULL: "unavailable",
  DATABASE_BUSY: "unavailable",
  TRANSACTION_TIMED_OUT: "unavailable",
} as const;

export const refusal = refusalsOf(runtimeRefusals);

export function invalidInput(issues: InputIssue[]): Refusal {
  const summary = issues.map(({ path, message }) => `${path || "input"}: ${message}`).join("; ");
  return refusal("INVALID_INPUT", summary, { issues });
}

export function unparsable({ issues }: ZodError): Refusal {
  return invalidInput(issues.slice(0, 20).map(inputIssueOf));
}
