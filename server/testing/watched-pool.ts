import pg from "pg";
import { poolSettings } from "../store/database";

export interface WatchedPool {
  pool: pg.Pool;
  /** The statements that Prisma sends while `work` runs, on any connection. */
  during(work: () => Promise<unknown>): Promise<string[]>;
}

/** A pool to hand to `createAssent`, which tells what goes to the database. */
export function watchedPool(databaseUrl: string): WatchedPool {
  const pool = new pg.Pool(poolSettings(databaseUrl));
  let sent: string[] = [];
  pool.on("connect", (client) => {
    client.query = new Proxy(client.query, {
      apply(query, self, args: [string | pg.QueryConfig]) {
        if (typeof args[0] !== "string") sent.push(args[0].text.trim());
        return Reflect.apply(query, self, args);
      },
    });
  });
  return {
    pool,
    async during(work) {
      sent = [];
      await work();
      return [...sent];
    },
  };
}
