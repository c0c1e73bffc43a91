import pg from "pg";
import { pino } from "pino";
import { test } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { startNetwork } from "../../../tests/support/network";
import { defaultTimeouts } from "../../db/client/database";
import { watchForSilence } from "./watchdog";

const databaseUrl = await emptyDatabase();

async function watchedPool(timeouts, onTestFinished) {
  const network = await startNetwork(databaseUrl);
  const pool = new pg.Pool({ connectionString: network.url }).on("error", () => {});
  onTestFinished(watchForSilence(pool, { ...defaultTimeouts, ...timeouts }, pino({ level: "silent" })));
  onTestFinished(() => pool.end().then(network.close));
  await pool.query("SELECT");
  return { pool, network };
}

test.concurrent("a slow statement is left alone", async ({ expect, onTestFinished }) => {
  const { pool } = await watchedPool({}, onTestFinished);

  expect((await pool.query("SELECT pg_sleep(3)")).rowCount).toBe(1);
});

test.concurrent("a connection that leads nowhere is cut, though new ones work", async ({ expect, onTestFinished }) => {
  const { pool, network } = await watchedPool({ transactionMs: 0 }, onTestFinished);
  network.silence();
  network.mend();

  await expect(pool.query("SELECT")).rejects.toThrow("Connection terminated");
  expect((await pool.query("SELECT")).rowCount).toBe(1);
});
