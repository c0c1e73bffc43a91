import pg from "pg";
import type { AdapterOptions } from "./adapter";
import type { Connection } from "./connection";

const checkEveryMs = 1_000;
const probeMs = 3_000;

interface Progress {
  answers: number;
  /** How many checks in a row have found the connection waiting for the same answer. */
  unanswered: number;
}

/**
 * Closes the pool's connections when the database stops answering, for example after a network fault or a failover.
 * PostgreSQL's time-out errors cannot arrive then, and TCP would leave a call waiting for a quarter of an hour.
 */
export function watchForSilence(
  connections: ReadonlyMap<unknown, Connection>,
  { pool, timeouts, log }: AdapterOptions,
): () => void {
  let seen = new Map<Connection, Progress>();
  let probing = false;
  /** How many checks have found a new answer on some connection. */
  let checksWithAnswers = 0;

  /** Tells whether any connection has been answered since the last check. */
  function check(): boolean {
    const before = seen;
    seen = new Map();
    let anyAnswered = false;
    for (const connection of connections.values()) {
      const { answers, waiting } = connection;
      const last = before.get(connection) ?? { answers: 0, unanswered: 0 };
      const isQuiet = answers === last.answers;
      const unanswered = waiting > 0 ? (isQuiet ? last.unanswered : 0) + 1 : 0;
      anyAnswered ||= !isQuiet;
      seen.set(connection, { answers, unanswered });
      // PostgreSQL would have reported a statement time-out by now, so this connection is dead even if others work.
      if (unanswered * checkEveryMs > timeouts.transactionMs + probeMs) connection.cut();
    }
    if (anyAnswered) checksWithAnswers++;
    return anyAnswered;
  }

  /** Tells a dead database from a slow statement: if a new connection gets no answer either, it closes them all. */
  async function probe(): Promise<void> {
    const { options } = pool;
    const client = new pg.Client({ ...options, password: options.password, connectionTimeoutMillis: probeMs });
    client.on("error", () => {});
    const before = checksWithAnswers;
    const answered = await client.connect().then(
      () => true,
      (error: unknown) => error instanceof pg.DatabaseError,
    );
    void client.end();
    if (answered || checksWithAnswers > before) return;
    log.warn("The database has fallen silent, so its connections are cut");
    for (const connection of connections.values()) connection.cut();
  }

  const timer = setInterval(() => {
    if (check() || probing || ![...seen.values()].some(({ unanswered }) => unanswered > 1)) return;
    probing = true;
    void probe().finally(() => {
      probing = false;
    });
  }, checkEveryMs).unref();
  return () => clearInterval(timer);
}
