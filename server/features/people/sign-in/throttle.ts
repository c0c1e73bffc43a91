import { APIError } from "better-auth/api";
import type { Tx } from "../../../db/client/database";
import { digest } from "../keys/digest";

const windowMinutes = 5;
const triesPerAccount = 10;
const triesPerAddress = 100;

/**
 * Runs a password check, unless too many have failed lately for the account or from the address.
 * A try is counted before it is checked, so sending many at once gains nothing.
 */
export async function throttled(
  db: Tx,
  { account, address, now }: { account: string; address: string; now: number },
  check: () => Promise<boolean>,
): Promise<boolean> {
  const addressId = digest(`address ${address}`);
  await db.passwordTries.deleteMany({ where: { since: { lte: new Date(now - windowMinutes * 60_000) } } });
  await count(db, addressId, triesPerAddress, now);
  await count(db, accountId(account), triesPerAccount, now);
  if (!(await check())) return false;

  await forgetTries(db, account);
  await db.passwordTries.updateMany({ where: { id: addressId }, data: { count: { decrement: 1 } } });
  return true;
}

export async function forgetTries(db: Tx, account: string): Promise<void> {
  await db.passwordTries.deleteMany({ where: { id: accountId(account) } });
}

/** Hashed, since people type their password into the wrong box. */
function accountId(account: string): string {
  return digest(`account ${account}`);
}

async function count(db: Tx, id: string, limit: number, now: number): Promise<void> {
  const tries = await db.passwordTries.upsert({
    where: { id },
    create: { id, count: 1, since: new Date(now) },
    update: { count: { increment: 1 } },
  });
  if (tries.count > limit) {
    const message = `Too many wrong passwords. Try again in ${windowMinutes} minutes.`;
    throw APIError.from("TOO_MANY_REQUESTS", { code: "TOO_MANY_TRIES", message });
  }
}
