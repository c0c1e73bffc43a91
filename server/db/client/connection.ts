import { createHash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlQueryable } from "@prisma/driver-adapter-utils";
import { LRUCache } from "lru-cache";
import pg from "pg";
import { NoConnection, StalePlan, sqlStates } from "./failures";

const statementNames = new LRUCache<string, string>({
  max: 1_000,
  memoMethod: (sql) => createHash("sha1").update(sql).digest("base64url"),
});

/** After these, the session is over or is on a server that takes no writes. A new connection may reach a better one. */
const endsSession = new RegExp(`^(08|57P|25P03|${sqlStates.readOnly})`);

/** One of the pool's connections. Every statement of Prisma's, and every direct one, is sent by `send`. */
export class Connection {
  /** The statements that have been sent and not yet answered. */
  waiting = 0;
  /** Counts the answers, so that a watcher can tell whether any has come since it last looked. */
  answers = 0;
  /** Whether statements are prepared once and kept. */
  prepares = true;
  private unfit = false;
  private corked = false;
  private converter?: Promise<SqlQueryable>;

  constructor(
    private readonly client: pg.PoolClient,
    private readonly onRefusal: (error: pg.DatabaseError) => void,
  ) {
    // A lost connection fails its statements, which say so. An error event that nobody hears would end the process.
    client.on("error", () => {});
  }

  /** Statements that are sent in the same turn of the event loop leave in one packet. */
  send(query: pg.QueryConfig | string): Promise<pg.QueryResult> {
    if (!this.corked) {
      this.corked = true;
      this.client.connection.stream.cork();
      void Promise.resolve().then(this.uncork);
    }
    if (this.prepares && typeof query !== "string") query.name = statementNames.memo(query.text);
    this.waiting++;
    return this.client.query(query).then(this.answered, this.failed);
  }

  /** Prisma's own adapter, bound to this connection. It converts values and errors between Prisma and `pg`. */
  forPrisma(): Promise<SqlQueryable> {
    this.converter ??= new PrismaPg(new SingleConnection(this)).connect();
    return this.converter;
  }

  /** Has the pool close this connection when it is released. */
  discard(): void {
    this.unfit = true;
  }

  release(): void {
    this.client.release(this.unfit);
  }

  /** Drops the socket, which fails every waiting statement at once. */
  cut(): void {
    this.client.connection.stream.destroy();
  }

  private readonly uncork = (): void => {
    this.corked = false;
    this.client.connection.stream.uncork();
  };

  private readonly answered = (result: pg.QueryResult): pg.QueryResult => {
    this.waiting--;
    this.answers++;
    return result;
  };

  private readonly failed = async (error: unknown): Promise<never> => {
    if (!(error instanceof pg.DatabaseError)) {
      // pg throws a plain error both for a lost connection and for a value that it cannot send. An empty query tells
      // them apart, since it succeeds only if the connection is still there.
      const [{ status }] = await Promise.allSettled([this.client.query("")]);
      this.waiting--;
      if (status === "fulfilled") throw error;
      this.discard();
      throw new NoConnection("The connection to the database was lost", { cause: error });
    }
    this.waiting--;
    this.answers++;
    this.onRefusal(error);
    const isStale = error.code === "0A000" && error.routine === "RevalidateCachedQuery";
    if (isStale || endsSession.test(error.code ?? "")) this.discard();
    throw isStale ? new StalePlan(error.message) : error;
  };
}

/** Prisma's adapter takes only a pool, and calls its `query`. This one opens nothing, and sends to one connection. */
class SingleConnection extends pg.Pool {
  override readonly query: pg.Pool["query"];

  constructor(connection: Connection) {
    super();
    this.query = ((query: pg.QueryConfig) => connection.send(query)) as pg.Pool["query"];
  }
}
