import pg from "pg";
import { pino } from "pino";
import { test } from "vitest";
import { defaultTimeouts } from "../store/database";
import { emptyDatabase } from "../testing/database";
import { startWire } from "../testing/wire";
import { watchForSilence } from "./watchdog";

const databaseUrl = await emptyDatabase();

async function watchedPool(timeouts, onTestFinished) {
  const wire = await startWire(databaseUrl);
  const pool = new pg.Pool({ connectionString: wire.url }).on("error", () => {});
  onTestFinished(watchForSilence(pool, { ...defaultTimeouts, ...timeouts }, pino({ level: "silent" })));
  onTestFinished(() => pool.end().then(wire.close));
  await pool.query("SELECT");
  return { pool, wire };
}

test.concurrent("a slow statement is left alone", async ({ expect, onTestFinished }) => {
  const { pool } = await watchedPool({}, onTestFinished);

  expect((await pool.query("SELECT pg_sleep(3)")).rowCount).toBe(1);
});

test.concurrent("a connection that leads nowhere is cut, though new ones work", async ({ expect, onTestFinished }) => {
  const { pool, wire } = await watchedPool({ transactionMs: 0 }, onTestFinished);
  wire.silence();
  wire.mend();

  await expect(pool.query("SELECT")).rejects.toThrow("Connection terminated");
  expect((await pool.query("SELECT")).rowCount).toBe(1);
});
