import type pg from "pg";
import { passOn, type RawConnection, type Statement, type Tap } from "../support/tapped-pool";

// The three classic ways to have transactions in name only. A proof that stays green under its own proves nothing.

const boundary = /^(BEGIN|COMMIT|ROLLBACK)$/;

/** A failed action keeps what it wrote. */
export function noRollback(): Tap {
  return (statement) => {
    if (!statement.text.startsWith("ROLLBACK")) return passOn(statement);
    return statement.text === "ROLLBACK" ? statement.line.send("COMMIT") : skip(statement);
  };
}

/** One slot for the whole process holds "the" transaction, and any call that finds it filled joins in. */
export function processWideHandle(): Tap {
  let slot: RawConnection | undefined;
  return (statement) => {
    const { text, line, query } = statement;
    if (slot && slot !== line) return boundary.test(text) ? skip(statement) : slot.send(query);
    if (boundary.test(text)) slot = text === "BEGIN" ? line : undefined;
    return passOn(statement);
  };
}

/** A transaction begins and ends as it should, but its statements go to other connections. */
export function connectionPerStatement({ outside }: { outside: pg.Pool }): Tap {
  return (statement) => {
    const controls = boundary.test(statement.text) || statement.text.includes("SAVEPOINT");
    return controls ? passOn(statement) : outside.query(statement.query);
  };
}

function skip({ line }: Statement): Promise<unknown> {
  return line.send("SELECT");
}
