import pg from "pg";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { startNetwork } from "../../../tests/support/network";
import { officeOf, people, taskOf } from "../../../tests/support/office";
import { signal } from "../../../tests/support/signal";
import { passOn, tappedPool } from "../../../tests/support/tapped-pool";
import { serveHealth } from "../../api/http/health";
import { withConnection } from "../../db/postgres/connection";
import { createAssent } from "../../host/assent";
import { freePort } from "../../machine/free-port";
import { outageOf } from "./outages";

const databaseUrl = await freshDatabase();
const assent = await testAssent({ databaseUrl, people });
const { publish, start } = officeOf(assent);
const flow = await publish("start > bob > end");

/** A second process on the same database, with little patience. */
function another(options) {
  const other = createAssent({
    databaseUrl,
    secret: assent.runtime.secret,
    log: pino({ level: "silent" }),
    ...options,
  });
  onTestFinished(() => other.close());
  return other;
}

/** Runs `meanwhile` while a transaction that did `first` stays open. */
function whileHolding(holder, first, meanwhile) {
  const held = signal();
  const done = held.then(meanwhile);
  return holder.transaction(async (handle) => {
    await first(handle);
    held.fire();
    return done;
  });
}

const retryable = (reason) => ({ code: "SERVICE_UNAVAILABLE", reason });

test("a full pool is a retryable error", async () => {
  const small = another({ poolSize: 1, timeouts: { connectMs: 1_000 } });

  const error = await whileHolding(
    small,
    () => {},
    () =>
      small
        .as("ann")
        .processInstance.startAndExecute({ flow })
        .catch((error) => error),
  );

  expect(error).toMatchObject(retryable("DATABASE_BUSY"));
  expect((await small.as("ann").processInstance.startAndExecute({ flow })).state).toBe("running");
});

test("so is a database that is not there", async () => {
  const lost = another({ databaseUrl: `postgres://nobody@127.0.0.1:${await freePort()}/none` });

  await expect(lost.as("ann").processTask.todoList()).rejects.toMatchObject(retryable("DATABASE_UNAVAILABLE"));
});

test("so is one that does not answer", async () => {
  const network = await startNetwork(databaseUrl);
  onTestFinished(network.close);
  network.silence();
  const lost = another({ databaseUrl: network.url, timeouts: { connectMs: 50 } });

  await expect(lost.as("ann").processTask.todoList()).rejects.toMatchObject(retryable("DATABASE_UNAVAILABLE"));
});

test("so is a lock that does not come", async () => {
  const request = await start(flow);
  const hasty = another({ timeouts: { lockMs: 50 } }).as("bob");

  const error = await whileHolding(
    assent,
    ({ as }) => as("ann").processInstance.comment({ id: request.id, comment: "Mine" }),
    () => hasty.processTask.claim({ taskId: taskOf("bob", request) }).catch((error) => error),
  );

  expect(error).toMatchObject(retryable("DATABASE_BUSY"));
});

test("so is a deadlock, whose other side goes through", async () => {
  const ids = [(await start(flow)).id, (await start(flow)).id];
  const holding = [signal(), signal()];

  const outcomes = await Promise.allSettled(
    [0, 1].map((side) =>
      assent.transaction(async ({ as }) => {
        await as("ann").processInstance.comment({ id: ids[side], comment: "First" });
        holding[side].fire();
        await holding[1 - side];
        await as("ann").processInstance.comment({ id: ids[1 - side], comment: "Second" });
      }),
    ),
  );

  expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: retryable("DATABASE_BUSY") },
  ]);
});

test("a Prisma call of several statements that outlives the transaction commits none of them", async () => {
  const hasty = another({ timeouts: { transactionMs: 1_000 } });
  const { db } = assent.runtime;
  // Each insert stays within the statement's time-out, and the second straddles the transaction's.
  await db.$executeRaw`CREATE FUNCTION dawdle() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(0.6); RETURN NEW; END' LANGUAGE plpgsql`;
  await db.$executeRaw`CREATE TRIGGER dawdle BEFORE INSERT ON job FOR EACH ROW WHEN (NEW.kind = 'slow') EXECUTE FUNCTION dawdle()`;
  const { id } = await start(flow);

  const outcome = hasty.transaction(async ({ tx }) => {
    await tx.job.create({ data: { kind: "slow", payload: {} } });
    await tx.processInstance.update({
      where: { id: BigInt(id) },
      data: {
        jobs: { create: { kind: "slow", payload: {} } },
        copies: { create: { username: "zed", copiedAt: new Date() } },
      },
    });
  });

  await expect(outcome).rejects.toMatchObject({ reason: "TRANSACTION_TIMED_OUT" });
  expect([await db.job.count({ where: { kind: "slow" } }), await db.copy.count()]).toEqual([0, 0]);
});

test("code that hangs is given up on when its transaction is out of time", async () => {
  const hasty = another({ timeouts: { transactionMs: 50 } });

  await expect(hasty.transaction(() => signal())).rejects.toMatchObject({ reason: "TRANSACTION_TIMED_OUT" });
});

test("connections that drop, idle or in use, cost only the call that was using one", async () => {
  const other = another({ databaseUrl: `${databaseUrl}?application_name=doomed` });
  const ann = other.as("ann");
  await Promise.all([ann.processTask.todoList(), ann.processTask.todoList()]);
  const { pool } = other.runtime;
  const idleOneGone = new Promise((resolve) => pool.once("remove", resolve));

  const outcome = other.transaction(async ({ as }) => {
    await withConnection(databaseUrl, (client) =>
      client.query("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'doomed'"),
    );
    await idleOneGone;
    await as("ann").processInstance.startAndExecute({ flow });
  });

  await expect(outcome).rejects.toMatchObject({ reason: "DATABASE_UNAVAILABLE" });
  expect((await ann.processTask.todoList()).total).toBe(0);
});

test("times are stored rightly whatever zone the connection asks for", async () => {
  const at = Date.UTC(2030, 0, 1);
  const other = another({ databaseUrl: `${databaseUrl}?options=-c%20TimeZone%3DAsia/Shanghai`, now: () => at });

  const { id } = await other.as("ann").processInstance.startAndExecute({ flow });

  expect((await other.as("ann").processInstance.detail({ id })).createdAt).toBe("2030-01-01T00:00:00.000Z");
});

async function healthOf({ runtime }) {
  const health = {};
  const response = {
    setHeader: () => response,
    end: (body) => Object.assign(health, { status: response.statusCode }, JSON.parse(body)),
  };
  await serveHealth(runtime, response);
  return health;
}

test("a server that takes no writes gives 503, also on connections made before, and is left when it is mended", async () => {
  const url = await freshDatabase();
  const own = await testAssent({ databaseUrl: url, people, poolSize: 1 });
  const office = officeOf(own);
  const name = await office.publish("start > bob > end");
  const setReadOnly = (value) =>
    withConnection(databaseUrl, (client) =>
      client.query(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_read_only = ${value}`),
    );
  await setReadOnly("on");
  await own.runtime.pool.query("SET default_transaction_read_only = on");

  // The first call meets the old connection, and the second a new one.
  await expect(office.start(name)).rejects.toMatchObject(retryable("DATABASE_READ_ONLY"));
  await expect(office.start(name)).rejects.toMatchObject(retryable("DATABASE_READ_ONLY"));
  expect(await healthOf(own)).toMatchObject({ status: 503, reason: "DATABASE_READ_ONLY" });

  await setReadOnly("off");
  expect((await office.start(name)).state).toBe("running");
  await own.runtime.pool.query("SET default_transaction_read_only = on");
  expect(await healthOf(own)).toMatchObject({ status: 503, reason: "DATABASE_READ_ONLY" });
  expect(await healthOf(own)).toEqual({ status: 200, ready: true });
});

test("a full disk is named as the cause, and health fails until there is room again", async () => {
  const other = another();
  const { db } = assent.runtime;
  await db.$executeRaw`CREATE FUNCTION no_room() RETURNS trigger AS $$ BEGIN RAISE disk_full; END $$ LANGUAGE plpgsql`;
  await db.$executeRaw`CREATE TRIGGER no_room BEFORE INSERT ON history EXECUTE FUNCTION no_room()`;

  await expect(officeOf(other).start(flow)).rejects.toMatchObject(retryable("DATABASE_FULL"));
  expect(await healthOf(other)).toMatchObject({ status: 503, reason: "DATABASE_FULL" });

  await db.$executeRaw`DROP TRIGGER no_room ON history`;
  const later = performance.now() + 6_000;
  const clock = vi.spyOn(performance, "now").mockReturnValue(later);
  onTestFinished(() => clock.mockRestore());
  expect(await healthOf(other)).toEqual({ status: 200, ready: true });
});

test("an application's own SQL keeps working after its table is altered", async () => {
  const other = another({ poolSize: 1 });
  const { db } = assent.runtime;
  const read = () => other.transaction(({ tx }) => tx.$queryRaw`SELECT * FROM budget`);
  await db.$executeRaw`CREATE TABLE budget AS SELECT 1 AS amount`;
  await read();

  await db.$executeRaw`ALTER TABLE budget ADD note text`;

  expect(await read()).toEqual([{ amount: 1, note: null }]);
});

test("a statement of Assent's own that a migration has outdated costs one retry", async () => {
  const { db } = another({ poolSize: 1 }).runtime;
  await db.$executeRaw`CREATE TABLE altered AS SELECT 1 AS one`;
  await db.$queryRaw`SELECT * FROM altered`;
  await db.$executeRaw`ALTER TABLE altered ADD two text`;

  expect(await db.$queryRaw`SELECT * FROM altered`.catch(outageOf)).toMatchObject({ reason: "DATABASE_BUSY" });
  expect(await db.$queryRaw`SELECT * FROM altered`).toHaveLength(1);
});

test("a server that goes away at BEGIN is a retryable error, also if Prisma's statement comes first", async () => {
  const { pool, tapping } = tappedPool(databaseUrl);
  const other = another({ pool });
  const goodbye = Object.assign(new pg.DatabaseError("Shutting down", 0, "error"), {
    code: "57P01",
    severity: "FATAL",
  });
  const failBegin = (statement) => (statement.text === "BEGIN" ? Promise.reject(goodbye) : passOn(statement));

  const outcome = tapping(failBegin, () => other.transaction(({ tx }) => tx.job.count()));

  await expect(outcome).rejects.toMatchObject({ reason: "DATABASE_UNAVAILABLE" });
});
