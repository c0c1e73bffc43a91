import type { Client } from "../routers/root";
import type { Tx } from "../store/database";
import { TransactionOver } from "../store/wire";
import { withDeadline } from "./deadline";
import { flush, inTurn, type Loan, transact, type Unit } from "./unit";

/** What application code gets of a transaction. Both are refused once that code has returned. */
export interface Lent {
  tx: Tx;
  as(username: string): Client;
}

/** Runs application code inside the unit's transaction. Every Assent call that it makes joins in. */
export async function lend<Result>(unit: Unit, code: (lent: Lent) => Result | Promise<Result>): Promise<Result> {
  await flush(unit);
  const { runtime } = unit;
  const loan: Loan = { unit, open: true, lastTurn: Promise.resolve() };
  const lent: Lent = { tx: takingTurns(unit.tx, loan), as: (username) => runtime.as(username, loan) };
  try {
    // Prisma rolls back a transaction that is out of time, but would wait for ever on code that hangs.
    return await withDeadline(
      runtime.timeouts.transactionMs,
      () => runtime.loans.run(loan, code, lent),
      () => {
        loan.abandoned = true;
        return new TransactionOver("The application's code outlasted the transaction");
      },
    );
  } finally {
    loan.open = false;
    await loan.lastTurn;
  }
}

/** The Prisma client, or one of its models, with every call waiting for its turn on the loan. */
function takingTurns<Target extends object>(target: Target, loan: Loan): Target {
  return new Proxy(target, {
    get(_, key) {
      if (key === "$transaction") {
        return (code: (tx: Tx) => Promise<unknown>) =>
          transact(loan.unit.runtime, (unit) => lend(unit, ({ tx }) => code(tx)), { loan });
      }
      const member: unknown = Reflect.get(target, key);
      if (typeof member === "function") return (...args: unknown[]) => inTurn(loan, () => member.apply(target, args));
      return typeof member === "object" && member ? takingTurns(member, loan) : member;
    },
  });
}
