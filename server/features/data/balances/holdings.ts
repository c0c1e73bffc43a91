import { Exact } from "../../../core/definition/decimal";
import { fold } from "../../../core/definition/fold";
import type { DrawPart, Holding } from "../../../core/engine/draws/drawn";
import { keyOf } from "./accounts";
import { columns, type Movement, type MovementKind, type Terms, type Totals } from "./ledger";
import type { Accounts } from "./store";

/** The accounts that these parts may mean. Until its balance has been read, a renamed department may have either key. */
export function accountsOf(parts: readonly DrawPart[]): Accounts {
  const accounts = new Map<string, Set<string>>();
  for (const { balance, account, department } of parts) {
    const keys = (accounts.get(balance) ?? new Set<string>()).add(fold(account));
    accounts.set(balance, department ? keys.add(department) : keys);
  }
  return accounts;
}

/** The movements in one balance that take a request from what it held to what it holds now. */
export function movementsBetween(
  terms: Pick<Terms, "name" | "accounts">,
  before: readonly Holding[],
  after: readonly Holding[],
): Movement[] {
  const changes = new Map<string, Omit<Movement, "kind">>();
  function add(holding: Holding, sign: number): void {
    const { balance, account: name, period, column, amount } = holding;
    if (balance !== terms.name) return;
    const account = keyOf(terms, holding);
    const place = JSON.stringify([account, period]);
    const movement = changes.get(place) ?? { account, name, period, change: {} };
    movement.change[column] = new Exact(amount).times(sign).plus(movement.change[column] ?? 0);
    changes.set(place, movement);
  }
  for (const holding of after) add(holding, 1);
  for (const holding of before) add(holding, -1);

  return [...changes.values()]
    .filter(({ change }) => columns.some((column) => change[column]?.isZero() === false))
    .map((movement) => ({ ...movement, kind: kindOf(movement.change) }));
}

function kindOf({ spent, credited, reserved, expected }: Partial<Totals>): MovementKind {
  if (spent?.gt(0)) return "spend";
  if (credited?.gt(0)) return "credit";
  if (reserved?.gt(0)) return "reserve";
  return expected?.gt(0) ? "expect" : "release";
}
