import { refusalsOf } from "../../../core/refusal";

export const balanceRefusals = {
  BALANCE_NOT_FOUND: "notFound",
  BALANCE_EXISTS: "conflict",
  BALANCE_IN_USE: "conflict",
  ACCOUNT_NOT_FOUND: "notFound",
  NO_GRANT_RULE: "conflict",
  GRANTS_ALREADY_IMPORTED: "conflict",
} as const;

export const refusal = refusalsOf(balanceRefusals);

export function noSuchBalance(name: string): Error {
  return refusal("BALANCE_NOT_FOUND", `There is no balance named "${name}".`, { name });
}

export function noSuchAccount({ accounts }: { accounts: string | null }, name: string): Error {
  return refusal("ACCOUNT_NOT_FOUND", `There is no ${nounFor(accounts)} named "${name}".`, { name });
}

/** What a balance's accounts are. Of those that are text, only a table's row can be missing. */
export function nounFor(accounts: string | null): string {
  return accounts === "text" ? "row" : (accounts ?? "account");
}
