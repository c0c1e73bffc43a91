import type pg from "pg";
import { tappedPool } from "./tapped-pool";

export interface WatchedPool {
  pool: pg.Pool;
  /** The statements that are sent while `work` runs, on any connection. */
  during(work: () => Promise<unknown>): Promise<string[]>;
}

/** A pool to hand to `createAssent`, which tells what goes to the database. */
export function watchedPool(databaseUrl: string): WatchedPool {
  const { pool, recording } = tappedPool(databaseUrl);
  return { pool, during: async (work) => (await recording(work)).sent.map(({ text }) => text) };
}
