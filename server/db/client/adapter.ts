import { setTimeout as pause } from "node:timers/promises";
import type {
  ConnectionInfo,
  IsolationLevel,
  SqlDriverAdapter,
  SqlDriverAdapterFactory,
  SqlQuery,
  SqlQueryable,
  SqlResultSet,
} from "@prisma/driver-adapter-utils";
import type pg from "pg";
import type { Logger } from "pino";
import { Connection } from "./connection";
import { NoConnection, PoolFull, ReadOnlyServer, sqlStates } from "./failures";
import { serverTimeouts, type Timeouts } from "./settings";
import { PgTransaction } from "./transaction";

export interface AdapterOptions {
  pool: pg.Pool;
  timeouts: Timeouts;
  log: Logger;
  /**
   * Whether the pool leads to PgBouncer in transaction mode. Each transaction may then run in another session, so no
   * statement is prepared, and each transaction sets its own time-outs.
   */
  pooled?: boolean;
}

/** Assent's driver adapter, on the interface that Prisma publishes for them. */
export class Adapter implements SqlDriverAdapterFactory, SqlDriverAdapter {
  readonly provider = "postgres";
  readonly adapterName = "assent";
  readonly connections = new Map<pg.PoolClient, Connection>();
  /** When the server last refused a write for want of disk space, by `performance.now()`. */
  diskFullAt?: number;
  /** The transaction that `Database.transaction` has opened, and is having Prisma start. */
  offered?: PgTransaction;
  private readonly setUp: string[];
  private schemaName?: string;

  constructor(private readonly settings: AdapterOptions) {
    const { pool, timeouts, log, pooled } = settings;
    const local = Object.entries(serverTimeouts(timeouts)).map(([name, ms]) => `SET LOCAL ${name} = ${Number(ms)}`);
    this.setUp = pooled ? local : [];
    pool.on("remove", (client) => this.connections.delete(client));
    // With no listener, an idle connection that drops would end the process.
    pool.on("error", ({ message }) => log.warn(`A database connection was lost: ${message}`));
  }

  /** Prisma writes the schema into each of its statements, and would assume `public` whatever the search path says. */
  async connect(): Promise<SqlDriverAdapter> {
    const answer = this.queryRaw({ sql: "SELECT current_schema()::text", args: [], argTypes: [] });
    // Prisma's `maxWait` does not cover connecting, so the first call needs a limit of its own.
    const limit = pause(this.settings.timeouts.connectMs + 1_000, undefined, { ref: false });
    const result = await Promise.race([answer, limit]);
    if (!result) throw new PoolFull("No database connection came free");
    this.schemaName = (result.rows[0]?.[0] as string | null) ?? undefined;
    return this;
  }

  /** Takes a connection from the pool. Nothing is sent before the transaction's first statement. */
  async open(readOnly?: boolean): Promise<PgTransaction> {
    const setUp = readOnly ? ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", ...this.setUp] : this.setUp;
    return new PgTransaction(await this.checkOut(), setUp);
  }

  /** Only `Database.transaction` names an isolation level. The transactions that Prisma starts by itself name none. */
  async startTransaction(isolationLevel?: IsolationLevel): Promise<PgTransaction> {
    if (!isolationLevel) return this.open();
    const { offered } = this;
    if (!offered) throw new Error("Expected a transaction with an isolation level to come from Database.transaction");
    this.offered = undefined;
    return offered;
  }

  queryRaw(query: SqlQuery): Promise<SqlResultSet> {
    return this.alone((prisma) => prisma.queryRaw(query));
  }

  executeRaw(query: SqlQuery): Promise<number> {
    return this.alone((prisma) => prisma.executeRaw(query));
  }

  executeScript(): Promise<void> {
    return Promise.reject(new Error("Only Prisma's migration engine runs scripts, and Assent does not use it"));
  }

  getConnectionInfo(): ConnectionInfo {
    return { schemaName: this.schemaName, supportsRelationJoins: true };
  }

  /** The pool belongs to whoever made it. */
  async dispose(): Promise<void> {}

  private async alone<Result>(send: (prisma: SqlQueryable) => Promise<Result>): Promise<Result> {
    const connection = await this.checkOut();
    try {
      return await send(await connection.forPrisma());
    } finally {
      connection.release();
    }
  }

  private async checkOut(): Promise<Connection> {
    const { pool, pooled } = this.settings;
    const client = await pool.connect().catch(explain);
    const connection = this.connections.get(client) ?? new Connection(client, this.noteRefusal);
    this.connections.set(client, connection);
    connection.prepares = !pooled;
    return connection;
  }

  private readonly noteRefusal = ({ code, message }: pg.DatabaseError): void => {
    if (code !== sqlStates.diskFull) return;
    if (this.diskFullAt === undefined) this.settings.log.error(`The database's disk is full: ${message}`);
    this.diskFullAt = performance.now();
  };
}

/** The pool gives this error no code. */
const poolIsFull = "timeout exceeded when trying to connect";

function explain(error: Error): never {
  if (error instanceof ReadOnlyServer) throw error;
  if (error.message === poolIsFull) throw new PoolFull("No database connection came free");
  throw new NoConnection("There is no connection to the database", { cause: error });
}
