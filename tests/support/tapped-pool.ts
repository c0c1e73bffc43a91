import pg from "pg";
import { type Answer, Packet } from "../../server/db/client/packet";
import { poolSettings, type Timeouts } from "../../server/db/client/settings";

/** One of the pool's connections, as it is without the tap. */
export interface RawConnection {
  send(query: string | pg.QueryConfig): Promise<unknown>;
  /** Drops the socket, as a failing network would. */
  cut(): void;
}

export interface Statement {
  text: string;
  query: pg.QueryConfig;
  line: RawConnection;
}

/** Intercepts a statement on its way to PostgreSQL. What it returns or throws is the statement's result. */
export type Tap = (statement: Statement) => Promise<unknown>;

export interface TappedPool {
  pool: pg.Pool;
  /** Runs `work` with `tap` on every connection. */
  tapping<Result>(tap: Tap, work: () => Promise<Result>): Promise<Result>;
  /** Runs `work`, and tells what it sent. A tap that is already on stays on. */
  recording<Result>(work: () => Promise<Result>): Promise<{ result: Result; sent: Statement[] }>;
}

/** A connection's set-up, and the NOTIFY after a commit, are part of no call and bypass the tap. */
const housekeeping = /^SET TIME ZONE|^SHOW |^NOTIFY |pg_notify/;

export function passOn({ line, query }: Statement): Promise<unknown> {
  return line.send(query);
}

/** A pool to hand to `createAssent`. Every fault and sabotage enters here, so the product needs no switch for any. */
export function tappedPool(databaseUrl: string, timeouts?: Timeouts): TappedPool {
  const pool = new pg.Pool(poolSettings(databaseUrl, timeouts));
  let current: Tap = passOn;

  pool.on("connect", (client) => {
    const line: RawConnection = { send: client.query.bind(client), cut: () => client.connection.stream.destroy() };
    // A tap sees a packet's statements one by one. As in PostgreSQL, those after a failure are skipped.
    async function unpack(packet: Packet): Promise<void> {
      const answers: Answer[] = [];
      try {
        for (const each of packet.queries) answers.push((await query(each)) as Answer);
      } catch (error) {
        return packet.callback?.(error as Error, answers);
      }
      packet.callback?.(undefined, answers);
    }
    function query(
      sent: string | pg.QueryConfig | Packet,
      values?: unknown[],
      done?: (...outcome: unknown[]) => void,
    ): unknown {
      if (sent instanceof Packet) return unpack(sent);
      const query = { values, ...(typeof sent === "string" ? { text: sent } : sent) };
      const text = query.text.trim();
      const result = housekeeping.test(text) ? line.send(query) : current({ text, query, line });
      return done ? result.then((rows) => done(null, rows), done) : result;
    }
    Object.assign(client, { query });
  });

  async function tapping<Result>(tap: Tap, work: () => Promise<Result>): Promise<Result> {
    const before = current;
    current = tap;
    try {
      return await work();
    } finally {
      current = before;
    }
  }

  return {
    pool,
    tapping,
    async recording(work) {
      const sent: Statement[] = [];
      const onward = current;
      const result = await tapping((statement) => {
        sent.push(statement);
        return onward(statement);
      }, work);
      return { result, sent };
    },
  };
}
