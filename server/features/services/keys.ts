import { createHmac, hash, timingSafeEqual } from "node:crypto";
import type { CallJob } from "./call-job";

/** The same for every attempt, and different for every installation, request, visit and undo. */
export function idempotencyKey(
  installation: string,
  request: bigint | string,
  { node, call, leg }: Pick<CallJob, "node" | "call" | "leg">,
): string {
  const parts = JSON.stringify([installation, `${request}`, node, call, leg]);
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
