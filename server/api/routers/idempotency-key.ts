import { z } from "zod";
import { refusal, unparsable } from "../../runtime/refusals";
import type { Context } from "./trpc";

const key = z.string().min(1).max(255);

/** What every query and mutation takes, beside its own input. */
export const keyed = z.object({ idempotencyKey: key.optional() }).optional();

export function keyIn(input: unknown): string | undefined {
  const { data, error } = keyed.safeParse(input);
  if (error) throw unparsable(error);
  return data?.idempotencyKey;
}

export function withoutKey(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  const { idempotencyKey: _, ...rest }: { idempotencyKey?: unknown } = input;
  return rest;
}

export function headerKey({ idempotencyKey, batched }: Context): string | undefined {
  if (idempotencyKey === undefined) return undefined;
  if (batched) throw refusal("INVALID_INPUT", "In a batch, give each call its own idempotencyKey, not the header.");
  if (!key.safeParse(idempotencyKey).success) {
    throw refusal("INVALID_INPUT", "The Idempotency-Key header must have 1 to 255 characters.");
  }
  return idempotencyKey;
}
