import type { Tx } from "../../db/client/database";
import { TransactionOver } from "../../db/client/failures";
import { withDeadline } from "../deadline";
import type { TransactionHandle } from "../extensions/client";
import { checkExtensionsAllowed } from "./extension-ban";
import { flush, inTurn, type SharedTransaction, transact, type UnitOfWork } from "./unit-of-work";

/** Runs application code inside the unit's transaction. Every Assent call that it makes joins in. */
export async function shareTransaction<Result>(
  unit: UnitOfWork,
  code: (handle: TransactionHandle) => Result | Promise<Result>,
): Promise<Result> {
  await unit.beforeExtensions?.();
  checkExtensionsAllowed(unit);
  await flush(unit);
  const { runtime } = unit;
  const shared: SharedTransaction = { unit, open: true, lastTurn: Promise.resolve() };
  const handle: TransactionHandle = {
    tx: serialised(unit.tx, shared),
    as: (username) => runtime.as(username, shared),
  };
  try {
    // Prisma rolls back a transaction that is out of time, but would wait for ever on code that hangs.
    return await withDeadline(
      runtime.timeouts.transactionMs,
      () => runtime.ambient.run(shared, code, handle),
      () => {
        shared.abandoned = true;
        return new TransactionOver("The application's code outlasted the transaction");
      },
    );
  } finally {
    shared.open = false;
    await shared.lastTurn;
  }
}

/** Wraps the Prisma client, or one of its models, so that its calls run one at a time in the shared transaction. */
function serialised<Target extends object>(target: Target, shared: SharedTransaction): Target {
  return new Proxy(target, {
    get(_, key) {
      if (key === "$transaction") {
        return (code: (tx: Tx) => Promise<unknown>) =>
          transact(shared.unit.runtime, (unit) => shareTransaction(unit, ({ tx }) => code(tx)), { shared });
      }
      const member: unknown = Reflect.get(target, key);
      if (typeof member === "function")
        return (...args: unknown[]) => inTurn(shared, ({ pg }) => pg.unprepared(() => member.apply(target, args)));
      return typeof member === "object" && member ? serialised(member, shared) : member;
    },
  });
}
