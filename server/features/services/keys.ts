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

/** One call (leg 0), or one of its undos. */
export interface Delivery {
  request: string;
  call: number;
  leg: number;
}

/** Lets its holder report on one call or undo. Unlike the key, it is never shown in a trace. */
export function replyTokenFor(secret: string, { request, call, leg }: Delivery): string {
  const id = leg === 0 ? `${request}-${call}` : `${request}-${call}-${leg}`;
  return `${id}.${createHmac("sha256", secret).update(`reply:${id}`).digest("base64url")}`;
}

/** The call or undo that `token` was made for, if it is genuine. */
export function deliveryOfToken(secret: string, token: string): Delivery | undefined {
  const [request = "", call, leg = 0] = token.split(".", 1)[0]?.split("-") ?? [];
  const delivery = { request, call: Number(call), leg: Number(leg) };
  const given = Buffer.from(token);
  const expected = Buffer.from(replyTokenFor(secret, delivery));
  return given.length === expected.length && timingSafeEqual(given, expected) ? delivery : undefined;
}
