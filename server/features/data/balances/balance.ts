import { z } from "zod";
import { currencyCode } from "../../../core/definition/currency";
import { limits } from "../../../core/definition/limits";
import { audienceSchema } from "../../../core/definition/people-rule";
import { periodKinds } from "../../../core/definition/period";
import { expression, label, name, ownRules } from "../../../core/definition/primitives";
import type { Tx } from "../../../db/client/database";
import type { Balance as BalanceRow } from "../../../db/generated/client";
import { type Reader, standingOf } from "../../../runtime/actions/access";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { refusal } from "../../../runtime/refusals";
import { signedAmount, unsignedAmount } from "./amounts";
import { noSuchBalance } from "./refusals";
import { lockBalances } from "./store";

/** A caller, with the directory as a snapshot, which lists every person and department. */
export type SnapshotReader = Reader & { directory: Snapshot };

const flowNames = z.array(name).max(1_000);

export const ruleSchema = z.strictObject({
  every: z.enum(["year", "month"]),
  /** What each active person gets. It reads `person` and `period`. */
  amount: expression,
  when: expression.optional(),
  /** The most that an account takes from one period into the next. */
  carryOver: unsignedAmount.optional(),
  /** Whether it runs by itself. */
  scheduled: z.boolean().optional(),
  /** How many days before a year or month begins a scheduled rule grants for it. */
  daysAhead: z.int().min(0).max(366).optional(),
});

/** A setting that is left out stays as it is, and `null` clears one. */
export const balanceSchema = z.strictObject({
  name,
  title: label,
  unit: z.string().trim().min(1).max(50).optional(),
  currency: z.string().regex(currencyCode, ownRules.currency.en).optional(),
  owners: audienceSchema.optional(),
  accounts: z.enum(["person", "department", "text"]).nullish(),
  /** The table whose rows are its accounts. It implies that `accounts` is `text`. */
  table: name.nullish(),
  per: z.enum(periodKinds).nullish(),
  /** Whether an account may go below zero, or by how much. */
  overdraft: z.union([z.boolean(), unsignedAmount]).optional(),
  flows: flowNames.optional(),
  creditFlows: flowNames.optional(),
  rule: ruleSchema.nullish(),
});

export const accountName = z.string().trim().min(1).max(limits.accountLength);
export const periodName = z.string().trim().max(limits.accountLength);

export const grantSchema = z.strictObject({
  balance: name,
  account: accountName,
  period: periodName.optional(),
  amount: signedAmount,
  reason: z.string().trim().min(1).max(1_000),
});

type Input = z.infer<typeof balanceSchema>;
export type Rule = z.infer<typeof ruleSchema>;

export interface Balance extends Required<Omit<Input, "unit" | "currency">> {
  unit: string | null;
  currency: string | null;
}

export function balanceOf({ carryCaps, privateAttributes, overdraft, ...row }: BalanceRow): Balance {
  return { ...row, overdraft: overdraft === null || (!overdraft.isZero() && overdraft.toFixed()) } as Balance;
}

export async function balanceNamed(tx: Tx, name: string): Promise<Balance> {
  const row = await tx.balance.findUnique({ where: { name } });
  if (!row) throw noSuchBalance(name);
  return balanceOf(row);
}

/** Administrators count as owners of every balance. */
export function owns({ me, directory }: Omit<Reader, "unit">, balance: Pick<Balance, "owners">): boolean {
  return standingOf(balance, me, directory) !== "none";
}

export function requireOwner(reader: Reader, balance: Pick<Balance, "name" | "owners">): void {
  if (owns(reader, balance)) return;
  throw refusal("ACCESS_DENIED", `Only the owners of "${balance.name}" and administrators may do this.`);
}

export async function ownBalance(reader: Reader, name: string): Promise<Balance> {
  const balance = await balanceNamed(reader.unit.tx, name);
  requireOwner(reader, balance);
  return balance;
}

/** Locks the whole of a balance that the caller owns. Rights are checked first too, so that a stranger holds up nobody. */
export async function lockOwnBalance(reader: Reader, name: string): Promise<Balance> {
  await ownBalance(reader, name);
  lockBalances(reader.unit, [name]);
  return ownBalance(reader, name);
}
