import { hash } from "node:crypto";
import { isRecord } from "../definition/plain-json";
import type { Identity } from "../routers/trpc";
import { timeOf } from "../store/clauses";
import { refusal } from "./refusals";
import type { Runtime } from "./runtime";
import { seal, unseal } from "./seal";
import type { Unit } from "./unit";

const keptForMs = 7 * 24 * 60 * 60 * 1_000;

/** One keyed mutation, however often it is sent. */
export interface Ticket {
  id: string;
  fingerprint: string;
  /** Whether the reply holds a secret. */
  sealed: boolean;
}

interface KeyedCall {
  key: string;
  path: string;
  input: unknown;
  sealed: boolean;
}

export function ticketFor(
  { secret }: Runtime,
  caller: Identity | undefined,
  { key, path, input, sealed }: KeyedCall,
): Ticket {
  const scope = JSON.stringify([caller?.credential, caller?.username.toLowerCase(), path, key]);
  return {
    id: hash("sha256", scope, "base64url"),
    // With the secret, so that a copy of the table cannot be used to test guesses at a form's values.
    fingerprint: hash("sha256", JSON.stringify([secret, withSortedKeys(input ?? {})]), "base64url"),
    sealed,
  };
}

/**
 * Adds the reply to the unit's last write. If the key was used before, or is in use now by a call that
 * goes on to commit, that write fails and takes this call's effects with it.
 */
export function remember(unit: Unit, { id, fingerprint, sealed }: Ticket, data: unknown): void {
  const text = JSON.stringify({ data });
  unit.pending.record = {
    id,
    fingerprint,
    reply: sealed ? seal(unit.runtime.secret, text) : text,
    at: timeOf(unit.now),
  };
}

/** The reply to an earlier call with this ticket's key. Ask only after a failure: a repeat always ends in one. */
export async function recall({ tx, runtime }: Unit, ticket: Ticket): Promise<{ data: unknown } | undefined> {
  const record = await tx.idempotencyRecord.findUnique({ where: { id: ticket.id } });
  if (!record) return undefined;
  if (record.fingerprint !== ticket.fingerprint) {
    throw refusal("IDEMPOTENCY_KEY_REUSED", "This idempotency key was already used with other input.");
  }
  return JSON.parse(ticket.sealed ? unseal(runtime.secret, record.reply) : record.reply);
}

export async function forgetOldReplies({ tx, now }: Unit): Promise<void> {
  await tx.idempotencyRecord.deleteMany({ where: { createdAt: { lt: new Date(now - keptForMs) } } });
}

/** An object becomes its entries, under a key that tells it from an array. */
function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return { entries: keys.sort().map((key) => [key, withSortedKeys(value[key])]) };
}
