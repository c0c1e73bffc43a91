import pg from "pg";
import { expect, test } from "vitest";
import { withConnection } from "../postgres/connection";
import { emptyDatabase } from "../testing/database";
import { poolSettings } from "./database";

test("a connection that is lost after the pool has let go of it, and before anyone else listens, ends no process", async () => {
  const databaseUrl = await emptyDatabase();
  const pool = new pg.Pool(poolSettings(databaseUrl));
  const client = await pool.connect();
  const ended = new Promise((resolve) => client.once("end", resolve));

  await withConnection(databaseUrl, (other) => other.query("SELECT pg_terminate_backend($1)", [client.processID]));
  await ended;

  await expect(client.query("SELECT")).rejects.toThrow("not queryable");
  client.release();
  expect((await pool.query("SELECT")).rowCount).toBe(1);
  await pool.end();
});
