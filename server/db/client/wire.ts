import { isDriverAdapterError, type SqlQuery, type SqlResultSet, type Transaction } from "@prisma/driver-adapter-utils";
import type { Tx } from "./database";

export class NoConnection extends Error {}
export class TransactionOver extends Error {}

/** Constant SQL, so that it is prepared once on each connection, and the values of its `$1`, `$2`… */
export interface Statement {
  sql: string;
  args?: unknown[];
}

type Send<Result> = (query: SqlQuery) => Promise<Result>;

/** PostgreSQL times a statement from its own start, so a COMMIT that was queued late could outlast Prisma's time-out. */
const youngMs = 100;

/**
 * The driver's side of one Prisma transaction. Prisma's own statements pass through it. The few that every action
 * needs are handed to it directly, since Prisma Client takes longer over a statement than PostgreSQL does.
 */
export class Wire {
  private readonly driver: Pick<Transaction, "queryRaw" | "executeRaw">;
  private readonly began = performance.now();
  private previous?: Promise<unknown>;
  private ahead?: () => Promise<unknown>;
  private behind?: () => Promise<unknown>;
  private mayHaveWritten = false;
  private ended = false;

  constructor(transaction: Transaction) {
    this.driver = {
      queryRaw: transaction.queryRaw.bind(transaction),
      executeRaw: transaction.executeRaw.bind(transaction),
    };
  }

  /** For a statement that changes no rows. A `bigint`, a time or JSON comes as text. */
  read<Row>(statement: Statement): Promise<Row[]> {
    return this.send(this.driver.queryRaw, queryOf(statement)).then(rowsIn<Row>);
  }

  write<Row>(statement: Statement): Promise<Row[]> {
    return this.pass("queryRaw", queryOf(statement)).then(rowsIn<Row>);
  }

  /** Sends a statement in one packet with the next, which fails if it does. */
  sendWithNext<Row>(statement: Statement, receive?: (rows: Row[]) => void): void {
    const query = queryOf(statement);
    this.ahead = receive
      ? () => this.driver.queryRaw(query).then((result) => receive(rowsIn(result)))
      : () => this.driver.executeRaw(query);
  }

  /** Has a read follow the next statement in one packet. If none has gone when its rows are asked for, it goes alone. */
  readAfterNext<Row>(statement: Statement): () => Promise<Row[]> {
    let rows: Promise<Row[]> | undefined;
    this.behind = () => {
      rows = this.driver.queryRaw(queryOf(statement)).then(rowsIn<Row>);
      return rows;
    };
    return () => {
      this.behind = undefined;
      return rows ?? this.read(statement);
    };
  }

  /** A transaction's only write travels with its COMMIT: whichever way that write fails, there is nothing to keep. */
  async writeLast<Row>(statement: Statement, receive?: (rows: Row[]) => void): Promise<void> {
    if (this.mayHaveWritten || performance.now() - this.began > youngMs) await this.write<Row>(statement).then(receive);
    else this.sendWithNext(statement, receive);
  }

  /** Sends a statement that may do anything. */
  pass<Way extends keyof Wire["driver"]>(way: Way, query: SqlQuery): ReturnType<Transaction[Way]> {
    this.mayHaveWritten = true;
    return this.send<unknown>(this.driver[way], query) as ReturnType<Transaction[Way]>;
  }

  /**
   * Lets no statement follow the transaction's end. One Prisma call can be several statements, and when the
   * time-out strikes between two, Prisma sends the rest after its ROLLBACK, where each would commit alone.
   */
  private send<Result>(send: Send<Result>, query: SqlQuery): Promise<Result> {
    if (this.ended) return Promise.reject(new TransactionOver("The transaction is over"));
    this.ended = query.sql === "COMMIT" || query.sql === "ROLLBACK";
    const ahead = query.sql === "ROLLBACK" ? undefined : this.ahead;
    const behind = this.ended ? undefined : this.behind;
    this.ahead = this.behind = undefined;

    const sendNow = (): Promise<Result> =>
      ahead || behind ? between(ahead?.(), send(query), behind?.()) : send(query);
    // Prisma loads relations side by side, and an error must not overtake the statement before it.
    const sent = (this.previous?.then(sendNow, sendNow) ?? sendNow()).catch(tellLoss);
    this.previous = sent;
    return sent;
  }
}

/** Finds the wire of the transaction that a callback was given, which Prisma does not say. */
export class Switchboard {
  /** Begun, but neither claimed nor used. A callback that has sent nothing finds its own here. */
  private readonly unclaimed = new Map<number, Wire>();
  private opened = 0;
  private line: Promise<unknown> = Promise.resolve();

  async connect(transaction: Transaction): Promise<Transaction> {
    if (this.unclaimed.size > 0) {
      // By the next tick, the one before has reached its callback. So those that begin together seldom have to ask.
      this.line = this.line.then(() => new Promise(process.nextTick));
      await this.line;
    }
    const [number, wire] = [++this.opened, new Wire(transaction)];
    this.unclaimed.set(number, wire);
    const pass = <Way extends "queryRaw" | "executeRaw">(way: Way, query: SqlQuery): ReturnType<Transaction[Way]> => {
      this.unclaimed.delete(number);
      return wire.pass(way, query);
    };
    transaction.queryRaw = (query) => pass("queryRaw", query);
    transaction.executeRaw = (query) => (query.sql === whichWire ? Promise.resolve(number) : pass("executeRaw", query));
    return transaction;
  }

  /** Call it first thing in the callback. */
  async claim(tx: Tx): Promise<Wire> {
    // Asking through Prisma costs as much as a statement, and is needed only when two are unclaimed.
    const [only = 0] = this.unclaimed.keys();
    const number = this.unclaimed.size === 1 ? only : await tx.$executeRawUnsafe(whichWire);
    const wire = this.unclaimed.get(number);
    if (!wire) throw new TransactionOver("The transaction ended before its first statement");
    this.unclaimed.delete(number);
    return wire;
  }
}

/** Never reaches PostgreSQL. */
const whichWire = "SELECT 'which wire'";

const untyped = { scalarType: "unknown", arity: "scalar" } as const;

function queryOf({ sql, args = [] }: Statement): SqlQuery {
  return { sql, args, argTypes: args.map(() => untyped) };
}

function rowsIn<Row>({ columnNames, rows }: SqlResultSet): Row[] {
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    for (let place = 0; place < values.length; place++) row[columnNames[place] as string] = values[place];
    return row as Row;
  });
}

/** Waits for all, since the connection goes back to the pool as soon as this settles. The first failure counts. */
async function between<Result>(ahead: unknown, main: Promise<Result>, behind: unknown): Promise<Result> {
  for (const each of await Promise.allSettled([ahead, main, behind])) if (each.status === "rejected") throw each.reason;
  return main;
}

/** Only here can the driver's plain errors, which all mean a lost or missing connection, be told from anyone else's. */
export function tellLoss(error: Error): never {
  const isLoss = isDriverAdapterError(error) ? socketFaults.includes(error.cause.kind) : error.name === "Error";
  throw isLoss ? new NoConnection("There is no connection to the database", { cause: error }) : error;
}

const socketFaults = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];
