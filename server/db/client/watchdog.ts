import pg from "pg";
import type { AdapterOptions } from "./adapter";
import type { Connection } from "./connection";

const lookEveryMs = 1_000;
const probeMs = 3_000;

interface Seen {
  answers: number;
  /** The looks in a row that found the connection waiting for the same answer. */
  unanswered: number;
}

/**
 * Cuts the pool's connections when the database falls silent, as behind a failed switch or after a failover.
 * PostgreSQL's own time-outs cannot be heard then, and TCP would leave a call waiting for a quarter of an hour.
 */
export function watchForSilence(
  connections: ReadonlyMap<unknown, Connection>,
  { pool, timeouts, log }: AdapterOptions,
): () => void {
  let seen = new Map<Connection, Seen>();
  let probing = false;
  /** Counts the looks at which some connection had been answered. */
  let signsOfLife = 0;

  /** Tells whether any connection has been answered since the last look. */
  function look(): boolean {
    const before = seen;
    seen = new Map();
    let heard = false;
    for (const connection of connections.values()) {
      const { answers, waiting } = connection;
      const last = before.get(connection) ?? { answers: 0, unanswered: 0 };
      const isQuiet = answers === last.answers;
      const unanswered = waiting > 0 ? (isQuiet ? last.unanswered : 0) + 1 : 0;
      heard ||= !isQuiet;
      seen.set(connection, { answers, unanswered });
      // The statement's time-out should have answered by now, so this one connection leads nowhere.
      if (unanswered * lookEveryMs > timeouts.transactionMs + probeMs) connection.cut();
    }
    if (heard) signsOfLife++;
    return heard;
  }

  /** A slow statement is quiet too. The database is silent only if it does not greet a new connection either. */
  async function probe(): Promise<void> {
    const { options } = pool;
    const client = new pg.Client({ ...options, password: options.password, connectionTimeoutMillis: probeMs });
    client.on("error", () => {});
    const before = signsOfLife;
    const answered = await client.connect().then(
      () => true,
      (error: unknown) => error instanceof pg.DatabaseError,
    );
    void client.end();
    if (answered || signsOfLife > before) return;
    log.warn("The database has fallen silent, so its connections are cut");
    for (const connection of connections.values()) connection.cut();
  }

  const timer = setInterval(() => {
    if (look() || probing || ![...seen.values()].some(({ unanswered }) => unanswered > 1)) return;
    probing = true;
    void probe().finally(() => {
      probing = false;
    });
  }, lookEveryMs).unref();
  return () => clearInterval(timer);
}
