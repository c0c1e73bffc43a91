import type { SqlQuery, SqlResultSet, Transaction } from "@prisma/driver-adapter-utils";
import pg from "pg";
import type { Connection } from "./connection";
import { TransactionOver } from "./failures";

/** Constant SQL, so that it is prepared once on each connection, and the values of its `$1`, `$2`… */
export interface Statement {
  sql: string;
  args?: unknown[];
}

/**
 * A write is sent together with COMMIT only in a transaction's first 100 ms. Prisma cannot stop a COMMIT that has been
 * sent, and PostgreSQL times each statement from its own start. So such a write that began 4 s into a transaction could
 * commit 4 s after the transaction's time-out. With this limit, it is at most 100 ms late.
 */
const pipelineCommitWithinMs = 100;

/**
 * One database transaction, which Prisma opens, times and ends. Prisma's statements pass through it. The few that every
 * action needs are given to `read` and `write` directly, since Prisma Client takes longer over one than PostgreSQL does.
 *
 * It saves round trips by pipelining: BEGIN leaves with the first read, and COMMIT with the only write.
 */
export class PgTransaction implements Transaction {
  readonly provider = "postgres";
  readonly adapterName = "assent";
  /** Prisma then calls `commit` and `rollback`, and leaves the SQL to them. */
  readonly options = { usePhantomQuery: true };

  private readonly began = performance.now();
  private state: "unused" | "open" | "ended" = "unused";
  private mayHaveWritten = false;
  /** Statements that wait to leave in the same packet as the next one, before it. */
  private ahead: (() => Promise<unknown>)[] = [];
  private behind?: () => Promise<unknown>;
  private previous?: Promise<unknown>;
  private failedToBegin?: unknown;

  /** `setUp` is sent right after BEGIN. */
  constructor(
    private readonly connection: Connection,
    private readonly setUp: string[],
  ) {}

  /** For a statement that changes no rows. A `bigint`, a time or JSON comes as text. */
  read<Row>(statement: Statement): Promise<Row[]> {
    return this.inOrder(() => this.rowsOf(statement));
  }

  write<Row>(statement: Statement): Promise<Row[]> {
    return this.mayWrite(() => this.rowsOf(statement));
  }

  /** Holds a statement back until the next is sent, and sends both in one packet. If the first fails, so does the next. */
  sendWithNext<Row>(statement: Statement, receive?: (rows: Row[]) => void): void {
    this.ahead.push(() => this.rowsOf<Row>(statement).then(receive));
  }

  /**
   * Sends a read right after the next statement, in the same packet. The function that this returns gives the read's
   * rows. If no statement has been sent by the time that it is called, it sends the read alone.
   */
  readAfterNext<Row>(statement: Statement): () => Promise<Row[]> {
    let rows: Promise<Row[]> | undefined;
    this.behind = () => {
      rows = this.rowsOf(statement);
      return rows;
    };
    return () => {
      this.behind = undefined;
      return rows ?? this.read(statement);
    };
  }

  /**
   * For the last statement before COMMIT. If it is the transaction's only write, the two leave in one packet: whichever
   * way that write fails, the COMMIT behind it has nothing to keep.
   */
  async writeLast<Row>(statement: Statement, receive?: (rows: Row[]) => void): Promise<void> {
    const canJoinCommit =
      this.state === "open" && !this.mayHaveWritten && performance.now() - this.began <= pipelineCommitWithinMs;
    if (canJoinCommit) this.sendWithNext(statement, receive);
    else await this.write<Row>(statement).then(receive);
  }

  /** Runs SQL that is not Assent's own. It is not prepared, since its tables may be altered while Assent runs. */
  async unprepared<Result>(work: () => Promise<Result>): Promise<Result> {
    const { prepares } = this.connection;
    this.connection.prepares = false;
    try {
      return await work();
    } finally {
      if (this.state !== "ended") this.connection.prepares = prepares;
    }
  }

  queryRaw(query: SqlQuery): Promise<SqlResultSet> {
    return this.mayWrite(async () => (await this.connection.forPrisma()).queryRaw(query));
  }

  executeRaw(query: SqlQuery): Promise<number> {
    return this.mayWrite(async () => (await this.connection.forPrisma()).executeRaw(query));
  }

  async commit(): Promise<void> {
    const result = await this.end("COMMIT");
    // After an SQL error that somebody caught, PostgreSQL answers COMMIT by rolling back, and reports no error.
    if (result?.command === "ROLLBACK")
      throw new Error("The transaction was aborted by an SQL error that was caught, and has been rolled back");
  }

  async rollback(): Promise<void> {
    this.ahead = [];
    if (this.state !== "ended") await this.end("ROLLBACK");
  }

  private async end(sql: "COMMIT" | "ROLLBACK"): Promise<pg.QueryResult | undefined> {
    this.behind = undefined;
    let answered = false;
    const send = async (): Promise<pg.QueryResult> => {
      const result = await this.connection.send(sql);
      answered = true;
      return result;
    };
    const ending = this.state === "unused" && this.ahead.length === 0 ? undefined : this.inOrder(send);
    this.state = "ended";
    try {
      return await ending;
    } finally {
      // Only an answer proves that the connection is in no transaction any more.
      if (ending && !answered) this.connection.discard();
      this.connection.release();
    }
  }

  /** A statement that may write waits for BEGIN's answer, so that it can never run outside its transaction. */
  private mayWrite<Result>(send: () => Promise<Result>): Promise<Result> {
    this.mayHaveWritten = true;
    if (this.state === "unused") [this.state, this.previous] = ["open", this.begin()];
    return this.inOrder(send);
  }

  /**
   * Sends one packet at a time. Prisma loads relations side by side, and an error must not overtake the statement
   * before it.
   */
  private inOrder<Result>(send: () => Promise<Result>): Promise<Result> {
    // One Prisma call can be several statements. If the time-out strikes between two, Prisma sends the rest after its
    // ROLLBACK, and each would commit by itself.
    if (this.state === "ended") return Promise.reject(new TransactionOver("The transaction is over"));
    const { ahead, behind } = this;
    if (this.state === "unused") ahead.unshift(() => this.begin());
    [this.state, this.ahead, this.behind] = ["open", [], undefined];

    const sendNow = (): Promise<Result> => {
      if (this.failedToBegin) return Promise.reject(this.failedToBegin);
      if (ahead.length === 0 && !behind) return send();
      const first = ahead.map((each) => each());
      const main = send();
      return afterAll([...first, main, behind?.()], main);
    };
    const sent = this.previous?.then(sendNow, sendNow) ?? sendNow();
    this.previous = sent;
    return sent;
  }

  private begin(): Promise<unknown> {
    const begun = this.connection.send("BEGIN");
    const setUp = this.setUp.map((sql) => this.connection.send(sql));
    return (setUp.length > 0 ? afterAll([begun, ...setUp], undefined) : begun).catch((error: unknown) => {
      this.failedToBegin = error;
      throw error;
    });
  }

  private rowsOf<Row>({ sql, args }: Statement): Promise<Row[]> {
    return this.connection.send({ text: sql, values: args, types }).then(({ rows }) => rows);
  }
}

/** Waits for every statement of a packet, since the connection may go back to the pool next. The first failure counts. */
async function afterAll<Result>(packet: unknown[], result: Result): Promise<Awaited<Result>> {
  for (const each of await Promise.allSettled(packet)) if (each.status === "rejected") throw each.reason;
  return await result;
}

const { JSON: json, JSONB, TIMESTAMPTZ } = pg.types.builtins;
const asText = (text: string): string => text;
const asIsoTime = (text: string): string => `${text.replace(" ", "T")}:00`;
const parsers = new Map([
  [json, asText],
  [JSONB, asText],
  [TIMESTAMPTZ, asIsoTime],
]);
const types: pg.CustomTypesConfig = { getTypeParser: (type) => parsers.get(type) ?? pg.types.getTypeParser(type) };
