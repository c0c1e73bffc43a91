import { afterAll, expect, onTestFinished, test } from "vitest";
import { withConnection } from "../../../server/db/postgres/connection";
import { migrate } from "../../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../../server/db/postgres/throwaway-server";
import { checkPooler } from "../../../server/host/process/pooler";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { officeOf, people, taskOf } from "../../../tests/support/office";
import { audit } from "../audit";
import { bundleAssent } from "../bundle";
import { runMixed } from "../mixed";
import { startPgBouncer } from "./start";

const databaseUrl = await freshDatabase();
await withConnection(databaseUrl, (db) =>
  db.query(`ALTER DATABASE ${new URL(databaseUrl).pathname.slice(1)} SET TimeZone = 'Asia/Shanghai'`),
);
const { url: poolerUrl, stop } = await startPgBouncer(databaseUrl, 3);
afterAll(stop);

const assent = await testAssent({ databaseUrl, poolerUrl, people, timeouts: { connectMs: 30_000 } });
const { publish, start, decide } = officeOf(assent);
const flow = await publish("start > bob > end");
const many = (work) => Promise.all(Array.from({ length: 40 }, work));

test("twenty connections share three sessions, and leave nothing in them", async () => {
  const requests = await many(async () => decide("bob", await start(flow)));

  expect(new Set(requests.map(({ state }) => state))).toEqual(new Set(["completed"]));
  const { rows } = await withConnection(poolerUrl, (db) =>
    db.query(
      "SELECT current_setting('lock_timeout') AS lock, (SELECT count(*)::int FROM pg_prepared_statements) AS prepared",
    ),
  );
  expect(rows).toEqual([{ lock: "0", prepared: 0 }]);
});

test("every statement runs in UTC, whatever zone the sessions have", async () => {
  const zones = await many(async (_, n) => {
    if (n % 4 === 0) await withConnection(poolerUrl, (db) => db.query("SELECT"));
    const show = (db) => db.$queryRaw`SHOW TimeZone`;
    return [await show(assent.runtime.db), await assent.transaction(({ tx }) => show(tx))];
  });

  expect(zones.flat(2)).toEqual(Array(80).fill({ TimeZone: "UTC" }));
});

test("a transaction has its time-outs, and a lock that does not come is a retryable error", async () => {
  const hasty = await testAssent({ databaseUrl, poolerUrl, timeouts: { lockMs: 500 } });
  const taskId = taskOf("bob", await start(flow));

  expect(
    await hasty.transaction(
      ({ tx }) => tx.$queryRaw`
        SELECT current_setting('statement_timeout') AS statement, current_setting('idle_in_transaction_session_timeout') AS idle`,
    ),
  ).toEqual([{ statement: "30s", idle: "1min" }]);
  await withConnection(databaseUrl, async (db) => {
    await db.query("BEGIN; SELECT FROM process_instance FOR UPDATE");
    await expect(hasty.as("bob").processTask.claim({ taskId })).rejects.toMatchObject({ reason: "DATABASE_BUSY" });
  });
});

test("a failure rolls back what was written before it", async () => {
  const before = await assent.runtime.db.processInstance.count();

  const outcome = assent.transaction(async ({ as }) => {
    await as("ann").processInstance.startAndExecute({ flow });
    throw new Error("Changed my mind");
  });

  await expect(outcome).rejects.toThrow("Changed my mind");
  expect(await assent.runtime.db.processInstance.count()).toBe(before);
});

test("another process hears of a change", async () => {
  const { pubsub } = (await testAssent({ databaseUrl, poolerUrl })).runtime;
  const heard = [];
  pubsub.subscribe((news) => heard.push(...(news ?? ["listening"])), new AbortController().signal);
  await expect.poll(() => heard, { timeout: 20_000 }).toContain("listening");

  await start(flow);

  await expect.poll(() => heard, { timeout: 20_000 }).toContain("todo bob");
});

test("a start with PgBouncer in the wrong setting says which is the right one", async () => {
  await checkPooler({ DATABASE_URL: databaseUrl, ASSENT_POOLER_URL: poolerUrl });

  await expect(checkPooler({ DATABASE_URL: poolerUrl })).rejects.toThrow("set ASSENT_POOLER_URL to that address");
});

test("a mixed run comes through every kind of fault", { timeout: 400_000 }, async () => {
  const { program, remove } = await bundleAssent();
  onTestFinished(remove);
  const postgres = await startThrowawayServer();
  onTestFinished(postgres.stop);
  await migrate(postgres.url);
  const pooler = await startPgBouncer(postgres.url);
  onTestFinished(pooler.stop);
  const plan = { program, databaseUrl: postgres.url, poolerUrl: pooler.url, seed: 1, randomKeys: false };

  const { evidence } = await runMixed({ ...plan, actions: 2_000, callers: 16, rounds: 1, withinMs: 360_000 });

  expect(await audit(plan, evidence)).toEqual([]);
});
