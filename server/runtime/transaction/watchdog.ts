import type { Socket } from "node:net";
import pg from "pg";
import type { Logger } from "pino";
import type { Timeouts } from "../../db/client/database";

const lookEveryMs = 1_000;
const probeMs = 3_000;

interface Line {
  bytesRead: number;
  /** The looks in a row that found it waiting for the same answer. */
  unanswered: number;
}

/**
 * Cuts the pool's connections when the database falls silent, as behind a failed switch or after a failover.
 * PostgreSQL's own time-outs cannot be heard then, and TCP would leave a call waiting for a quarter of an hour.
 */
export function watchForSilence(pool: pg.Pool, { transactionMs }: Timeouts, log: Logger): () => void {
  const lines = new Map<pg.Client, Line>();
  pool.on("connect", (client) => lines.set(client, { bytesRead: 0, unanswered: 0 }));
  pool.on("remove", (client) => lines.delete(client));
  let probing = false;
  /** Counts the looks at which some connection had heard something. */
  let signsOfLife = 0;

  /** Tells whether any connection has heard something since the last look. */
  function look(): boolean {
    let heard = false;
    for (const [client, line] of lines) {
      const { bytesRead, isWaiting } = stateOf(client);
      const isQuiet = bytesRead === line.bytesRead;
      heard ||= !isQuiet;
      line.bytesRead = bytesRead;
      line.unanswered = isWaiting ? (isQuiet ? line.unanswered : 0) + 1 : 0;
      // The statement's time-out should have answered by now, so this one connection leads nowhere.
      if (line.unanswered * lookEveryMs > transactionMs + probeMs) cut(client);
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
    for (const each of lines.keys()) cut(each);
  }

  const timer = setInterval(() => {
    if (look() || probing || ![...lines.values()].some(({ unanswered }) => unanswered > 1)) return;
    probing = true;
    void probe().finally(() => {
      probing = false;
    });
  }, lookEveryMs).unref();
  return () => clearInterval(timer);
}

function stateOf(client: pg.Client): { bytesRead: number; isWaiting: boolean } {
  const { bytesRead } = client.connection.stream as Socket;
  return { bytesRead, isWaiting: !Reflect.get(client, "readyForQuery") };
}

function cut(client: pg.Client): void {
  client.connection.stream.destroy();
}
