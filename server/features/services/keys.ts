import { createHmac, hash, timingSafeEqual } from "node:crypto";
import type { CallJob } from "./call-job";

/**
 * The same for every attempt, and different for every installation, request, visit and undo. A step's first call has
 * the same key whatever happened before it, so a service recognises one that a restore has made Assent forget.
 */
export function idempotencyKey(
  installation: string,
  request: bigint | string,
  { node, call, ordinal, leg }: Pick<CallJob, "node" | "call" | "ordinal" | "leg">,
): string {
  // A call that release 0.1.0 made has no ordinal, and keeps the key that it was sent with.
  const visit = ordinal === undefined ? call : `#${ordinal}`;
  const parts = JSON.stringify([installation, `${request}`, node, visit, leg]);
  return hash("sha256", parts).slice(0, 40);
}

/** Lets its holder report on one call. Unlike the key, it is never shown in a trace. */
export function replyTokenFor(secret: string, callId: string): string {
  return `${callId}.${createHmac("sha256", secret).update(`reply:${callId}`).digest("base64url")}`;
}

/** The id of the call that `token` was made for, if it is genuine. */
export function callOfToken(secret: string, token: string): string | undefined {
  const [callId = ""] = token.split(".");
  const given = Buffer.from(token);
  const expected = Buffer.from(replyTokenFor(secret, callId));
  return given.length === expected.length && timingSafeEqual(given, expected) ? callId : undefined;
}
