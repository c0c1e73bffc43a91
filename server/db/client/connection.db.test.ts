import pg from "pg";
import { expect, test } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { withConnection } from "../postgres/connection";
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

test("a BEGIN that fails costs the connection's next user no more than an error", async () => {
  const databaseUrl = await emptyDatabase();
  const pool = new pg.Pool({ ...poolSettings(databaseUrl), max: 1 }).on("error", () => {});
  const client = await pool.connect();
  const next = Promise.allSettled([pool.query("SELECT")]);
  // The goodbye stays unread until BEGIN has left, and the end of the connection until after that.
  const { stream } = client.connection;
  stream.pause();
  await withConnection(databaseUrl, (other) =>
    other.query("SELECT pg_terminate_backend($1, 20000)", [client.processID]),
  );

  await client.query({ text: "BEGIN" });
  const first = client.query({ text: "SELECT" });
  stream.resume();
  const [outcome] = await Promise.allSettled([first]);
  client.release();

  expect(outcome).toMatchObject({ status: "rejected", reason: { code: "57P01" } });
  await next;
  expect((await pool.query("SELECT")).rowCount).toBe(1);
  await pool.end();
});
