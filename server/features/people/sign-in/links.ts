import { randomBytes } from "node:crypto";
import type { Tx } from "../../../db/client/database";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { digest } from "../keys/digest";

const lifetimeMs = 3 * 24 * 3_600_000;

export interface Link {
  /** The token is in the fragment, which browsers send to no server and so to no log. */
  path: string;
  expiresAt: string;
}

/** Makes a one-time link that replaces the person's last one. With no person, it sets up the first administrator. */
export async function issueLink(tx: Tx, now: number, username?: string): Promise<Link> {
  const token = randomBytes(32).toString("base64url");
  const link = { tokenHash: digest(token), expiresAt: new Date(now + lifetimeMs) };
  if (username) await tx.signInLink.upsert({ where: { username }, create: { ...link, username }, update: link });
  else await tx.signInLink.create({ data: link });
  return { path: `/welcome#${token}`, expiresAt: link.expiresAt.toISOString() };
}

/** Whom a token is for, if it still works. A set-up link has no `person`. */
export async function findLink(
  tx: Tx,
  now: number,
  token: string,
): Promise<{ person?: { username: string; name: string } } | undefined> {
  const link = await tx.signInLink.findUnique({
    where: { tokenHash: digest(token), expiresAt: { gt: new Date(now) } },
    select: { person: { select: { username: true, name: true } } },
  });
  if (link?.person) return { person: link.person };
  return link && (await needsSetup(tx)) ? {} : undefined;
}

export async function spendLink(tx: Tx, username: string, setup: boolean): Promise<void> {
  await tx.signInLink.deleteMany({ where: { OR: setup ? [{ username }, { username: null }] : [{ username }] } });
}

/** Whether no administrator can sign in. The key's own identity is no person, and does not count. */
export async function needsSetup(tx: Tx): Promise<boolean> {
  return (await tx.person.count({ where: { access: "administrator", active: true, accounts: { some: {} } } })) === 0;
}

export async function forgetExpiredSignIns({ tx, now }: UnitOfWork): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date(now) } } };
  await tx.session.deleteMany(expired);
  await tx.signInLink.deleteMany(expired);
}
