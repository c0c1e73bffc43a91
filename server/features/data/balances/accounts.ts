import { fold } from "../../../core/definition/fold";
import { memoised } from "../../../core/definition/memo";
import type { DrawPart } from "../../../core/engine/draws/drawn";
import { otherKeyOf } from "../../../core/engine/draws/evaluate";
import type { Directory } from "../../../core/engine/world";
import type { ListedDepartment, Snapshot } from "../../../runtime/directory/snapshot";
import type { Balance } from "./balance";
import type { Account } from "./ledger";
import { noSuchAccount } from "./refusals";

// An account's key is its name with the case folded. A department's is the name that it was founded under, so that its
// account follows it through a rename.

type Kind = Pick<Balance, "accounts">;

/** The key of the account that a request draws on. */
export function keyOf({ accounts }: Kind, { account, department }: DrawPart): string {
  return (accounts !== "text" && department) || fold(account);
}

/** The account that a name stands for. There is none if the balance is by person or department, and it is neither. */
export function accountNamed({ accounts }: Kind, directory: Directory, name: string): Account | undefined {
  const person = (!accounts || accounts === "person") && directory.person(name);
  if (person) return { account: fold(person.username), name: person.username };
  const department = (!accounts || accounts === "department") && directory.department(name);
  if (department) return { account: otherKeyOf(directory, name) ?? fold(name), name: department.name };
  return !accounts || accounts === "text" ? { account: fold(name), name } : undefined;
}

export function existingAccount(balance: Kind, directory: Directory, name: string): Account {
  const account = accountNamed(balance, directory, name);
  if (!account) throw noSuchAccount(balance, name);
  return account;
}

export interface ShownAccount {
  /** The name to send to a procedure: a username, a department's present name, or the text. */
  account: string;
  /** What people call it. */
  label: string;
}

export function shownAccount({ accounts }: Kind, directory: Snapshot, { account, name }: Account): ShownAccount {
  const person = (!accounts || accounts === "person") && directory.person(account);
  if (person) return { account: person.username, label: person.name };
  const department = (!accounts || accounts === "department") && departmentsByKey(directory.departments).get(account);
  return department ? { account: department.name, label: department.name } : { account: name, label: name };
}

export function isPersonal({ accounts }: Kind, directory: Directory, key: string): boolean {
  return accounts === "person" || (!accounts && directory.person(key) !== undefined);
}

/** The keys of someone's own accounts in a balance: theirs, and those of the departments that they head. */
export function ownKeys(balance: Kind, directory: Snapshot, username: string): string[] {
  const { accounts } = balance;
  const headed = [...departmentsByKey(directory.departments)]
    .filter(([key, { heads }]) => heads.includes(username) && !isPersonal(balance, directory, key))
    .map(([key]) => key);
  return [...(!accounts || accounts === "person" ? [fold(username)] : []), ...(accounts === "text" ? [] : headed)];
}

export const departmentsByKey = memoised(
  (departments: readonly ListedDepartment[]) =>
    new Map(departments.map((department) => [fold(department.key ?? department.name), department])),
);
