import { createHash, createHmac } from "node:crypto";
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
  credential?: string;
  username?: string;
  path: string;
  input: unknown;
  sealed: boolean;
}

export function ticketFor({ secret }: Runtime, { key, credential, username, path, input, sealed }: KeyedCall): Ticket {
  const scope = JSON.stringify([credential, username?.toLowerCase(), path, key]);
  return {
    id: createHash("sha256").update(scope).digest("base64url"),
    // Keyed, so that a copy of the table cannot be used to test guesses at a form's values.
    fingerprint: createHmac("sha256", secret)
      .update(JSON.stringify(input ?? {}, withSortedKeys))
      .digest("base64url"),
    sealed,
  };
}

/**
 * Adds the reply to the unit's last write. If the key was used before, or is in use now by a call that
 * goes on to commit, that write fails and takes this call's effects with it.
 */
export function remember(unit: Unit, { id, fingerprint, sealed }: Ticket, data: unknown): void {
  const text = JSON.stringify({ data });
  unit.pending.record = { id, fingerprint, reply: sealed ? seal(unit.runtime.secret, text) : text, at: unit.now };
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

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
