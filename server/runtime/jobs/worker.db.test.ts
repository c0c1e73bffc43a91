import { once } from "node:events";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { signal } from "../../../tests/support/signal";
import { withConnection, withDatabaseName } from "../../db/postgres/connection";
import { concurrencyLimits, jobHandlers } from "../../host/features";
import { transact } from "../transaction/unit-of-work";
import { Worker } from "./worker";

const { runtime } = await testAssent();
const { db, pool } = runtime;
await pool.query("CREATE TABLE effect (note text)");
beforeEach(() => pool.query("TRUNCATE job, effect, connection"));

const never = 3_600_000;
const change = (...changes) => transact(runtime, async ({ pending }) => pending.jobs.push(...changes));
const job = (payload, rest) => ({ type: "add", kind: "test", payload, ...rest });
const noting = (note) => ({ save: ({ tx }) => tx.$executeRaw`INSERT INTO effect VALUES (${note})` });
const effects = async () => (await pool.query("SELECT note FROM effect ORDER BY note")).rows.map(({ note }) => note);
const jobs = () => db.job.findMany({ where: { kind: "test" } });
const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

function workerFor(handler, settings) {
  const worker = new Worker(runtime, { test: (_, job) => handler(job) }, { limits: concurrencyLimits, ...settings });
  onTestFinished(() => worker.stop());
  return worker;
}

function gated(begun, finish) {
  return ({ payload }) => {
    begun.fire();
    return finish.then(() => noting(payload));
  };
}

/** A worker whose job has begun, and goes on until `finish` is fired with its verdict. */
async function busyWorker(settings) {
  const [begun, finish] = [signal(), signal()];
  const worker = workerFor((job) => {
    begun.fire(job);
    return finish;
  }, settings);
  const done = worker.runDue();
  const finishWith = (verdict) => {
    finish.fire(verdict);
    return done;
  };
  return { worker, job: await begun, finish: finishWith };
}

test("four workers run each of 300 jobs once", async () => {
  const notes = Array.from({ length: 300 }, (_, n) => `${n}`);
  await change(...notes.map((note) => job(note)));
  const run = vi.fn(async ({ payload }) => noting(payload));

  await Promise.all([1, 2, 3, 4].map(() => workerFor(run, { capacity: 20 }).runDue()));

  expect(run).toHaveBeenCalledTimes(300);
  expect(await effects()).toEqual(notes.sort());
  expect(await jobs()).toEqual([]);
});

test("a job waits for its time, and for a worker that knows its kind", async () => {
  const runAt = Date.now() + never;
  await change(job("later", { runAt }), job("other", { kind: "other" }));
  const worker = workerFor(async ({ payload }) => noting(payload));

  await worker.runDue(runAt - 1);
  expect(await effects()).toEqual([]);
  await worker.runDue(runAt);
  expect(await effects()).toEqual(["later"]);
});

test("a job that an action has locked is passed over, not waited for", async () => {
  await change(job("locked", { key: "locked" }), job("free"));
  await withConnection(pool.options.connectionString, async (action) => {
    await action.query("BEGIN; SELECT FROM job WHERE key = 'locked' FOR UPDATE");
    await workerFor(async ({ payload }) => noting(payload)).runDue();
  });
  expect(await effects()).toEqual(["free"]);
});

test("a payload comes back as it went in", async () => {
  const payload = { text: "a\0b\ud800'\\", z: 1, a: [null] };
  await change(job(payload));
  const run = vi.fn(async (_job) => undefined);
  await workerFor(run).runDue();
  expect(run.mock.calls[0][0].payload).toEqual(payload);
});

test.each([
  ["its handler throws", () => Promise.reject(new Error("broken"))],
  [
    "its save throws",
    async () => ({
      save: (unit) =>
        noting("half")
          .save(unit)
          .then(() => Promise.reject(new Error("broken"))),
    }),
  ],
])("a job is put off, with no effect, when %s", async (_, handler) => {
  await change(job("x"));
  const before = new Date();
  await workerFor(handler).runDue();

  const [kept] = await jobs();
  expect(kept).toMatchObject({ attempts: 1, leased: false });
  expect(kept.runAt - before).toBeGreaterThanOrEqual(499);
  expect(await effects()).toEqual([]);
});

test("once a lease has run out, only the new claim's result is saved", async () => {
  await change(job("x"));
  const old = await busyWorker({ leaseMs: never });
  await pool.query("UPDATE job SET run_at = now() - interval '1 second'");
  const current = await busyWorker();

  await old.finish(noting("old"));
  await current.finish(noting("new"));

  expect([old.job.attempt, current.job.attempt]).toEqual([1, 2]);
  expect(await effects()).toEqual(["new"]);
});

test("a job whose worker died goes before a backlog", async () => {
  await change(job("backlog", { runAt: 0 }), job("abandoned", { key: "k" }));
  await pool.query("UPDATE job SET leased = true, attempts = 1, run_at = now() - interval '1 second' WHERE key = 'k'");
  const order = [];
  await workerFor(async ({ payload }) => void order.push(payload), { capacity: 1 }).runDue();
  expect(order).toEqual(["abandoned", "backlog"]);
});

test("a job that is replaced while it runs saves nothing, and its successor runs", async () => {
  await change(job("first", { key: "k" }));
  const old = await busyWorker();
  await change(job("second", { key: "k" }));
  const current = await busyWorker();

  await old.finish(noting(old.job.payload));
  await current.finish(noting(current.job.payload));

  expect(await effects()).toEqual(["second"]);
});

test("a running job's lease is renewed, and its signal aborts once it is dropped", async () => {
  await change(job("x", { key: "k" }));
  const busy = await busyWorker({ leaseMs: 200 });
  const [{ runAt }] = await jobs();
  await eventually(async () => (await jobs())[0].runAt - runAt).toBeGreaterThan(200);
  expect(busy.job.signal.aborted).toBe(false);

  const aborted = once(busy.job.signal, "abort");
  await change({ type: "drop", key: "k" });
  await aborted;
  await busy.finish(noting("dropped"));
  expect(await effects()).toEqual([]);
});

test("a stop leaves a running job its lease, and then cuts its retry's wait short", async () => {
  await change(job("x", { key: "k" }));
  const busy = await busyWorker();
  const other = workerFor(async ({ stopped, payload }) => noting(`${payload}, stopped: ${stopped}`));

  await change({ type: "stop", key: "k" });
  await other.runDue();
  expect(await effects()).toEqual([]);

  await busy.finish({ retry: { inMs: never, payload: "y" } });
  await other.runDue();
  expect(await effects()).toEqual(["y, stopped: true"]);
});

test("a connection's limit holds across workers, and delays no other job", async () => {
  await db.connection.create({ data: { name: "slow", baseUrl: "http://127.0.0.1", concurrency: 3 } });
  await change(...Array.from({ length: 40 }, () => job("slow", { connection: "slow" })));
  await change(job("quick"));
  const gate = signal();
  const handler = async ({ payload }) => (payload === "slow" ? gate : noting(payload));
  const workers = [1, 2, 3].map(() => workerFor(handler, { capacity: 5, pollMs: 10 }));
  for (const worker of workers) worker.start();

  await eventually(effects).toEqual(["quick"]);
  expect(await db.job.count({ where: { leased: true } })).toBe(3);
  gate.fire(noting("slow"));
  await eventually(effects).toHaveLength(41);
});

test.each(["connection", "extension"])("jobs that hang on many a %s take its share, and stop no other", async (by) => {
  const targets = Array.from({ length: 6 }, (_, n) => `hanging ${n}`);
  await change(
    ...targets.flatMap((target) => Array.from({ length: 12 }, () => job("hang", { [by]: target, runAt: 0 }))),
  );
  await change(job("timer"), job("healthy", { [by]: "healthy" }));
  const gate = signal();
  onTestFinished(() => gate.fire());
  workerFor(async ({ payload }) => (payload === "hang" ? gate : noting(payload)), { capacity: 10, slowMs: 1 }).start();

  await eventually(effects).toEqual(["healthy", "timer"]);
  await eventually(() => db.job.count({ where: { kind: "test", leased: true } })).toBe(60);
  gate.fire();
  await eventually(jobs).toEqual([]);
});

test("jobs with large payloads take several slots", async () => {
  await change(...Array.from({ length: 10 }, () => job("x".repeat(600_000))));

  const busy = await busyWorker({ capacity: 10 });

  expect(await db.job.count({ where: { leased: true } })).toBe(2);
  await busy.finish();
});

test("a process that runs no jobs wakes one that does, also after its listening connection was cut", async () => {
  workerFor(async ({ payload }) => noting(payload), { pollMs: never }).start();
  const listeners = "FROM pg_stat_activity WHERE query = 'LISTEN assent' AND datname = current_database()";
  const listener = async () => (await pool.query(`SELECT pid ${listeners} AND state = 'idle'`)).rows[0]?.pid;

  let previous = 0;
  for (const note of ["first", "second"]) {
    await eventually(async () => ![previous, undefined].includes(await listener())).toBe(true);
    await transact(runtime, async ({ pending }) => void pending.jobs.push(job(note)));
    await eventually(effects).toContain(note);
    previous = await listener();
    await pool.query("SELECT pg_terminate_backend($1)", [previous]);
  }
});

test("a result that comes during a database outage is saved afterwards, and work goes on", async () => {
  const [begun, finish, failed] = [signal(), signal(), signal()];
  const run = gated(begun, finish);
  const log = vi
    .spyOn(runtime.log, "error")
    .mockImplementation((_, message) => /job failed/.test(message) && failed.fire());
  onTestFinished(() => log.mockRestore());
  await change(job("before"));
  workerFor(run, { pollMs: 100 }).start();
  await begun;

  const url = pool.options.connectionString;
  const name = new URL(url).pathname.slice(1);
  await withConnection(withDatabaseName(url, "postgres"), async (server) => {
    await server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await server.query("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", [name]);
    finish.fire();
    await failed;
    await server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  });
  await change(job("later"));

  await eventually(effects).toEqual(["before", "later"]);
});

test("stopping waits for a running job and claims no other", async () => {
  const [begun, finish] = [signal(), signal()];
  await change(job("running"));
  // With its one slot taken, it has no claim under way when the stop comes.
  const worker = workerFor(gated(begun, finish), { capacity: 1 });
  worker.start();
  await begun;

  const stopped = worker.stop();
  await change(job("waiting"));
  finish.fire();
  await stopped;

  expect(await effects()).toEqual(["running"]);
  expect(await jobs()).toMatchObject([{ payload: "waiting", attempts: 0 }]);
});

test("stopping aborts a job that outlasts the grace, and does not wait for one that ignores that", async () => {
  await change(job("x"));
  const busy = await busyWorker({ graceMs: 1, pollMs: 1 });
  await busy.worker.stop();
  expect(busy.job.signal.aborted).toBe(true);
  expect(await jobs()).toMatchObject([{ leased: true }]);
});

test("clean-up forgets replies after seven days, and links and sessions that have expired, and comes again", async () => {
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
  await db.idempotencyRecord.createMany({
    data: [6.9, 7.1].map((days) => ({ id: `${days}`, fingerprint: "", reply: "1", createdAt: daysAgo(days) })),
  });
  await db.signInLink.createMany({ data: [-1, 1].map((days) => ({ tokenHash: `${days}`, expiresAt: daysAgo(days) })) });
  const { id: userId } = await db.person.findFirstOrThrow();
  await db.session.createMany({
    data: [-1, 1].map((days) => ({ id: `${days}`, token: `${days}`, userId, expiresAt: daysAgo(days) })),
  });
  const worker = new Worker(runtime, jobHandlers);
  onTestFinished(() => worker.stop());
  worker.start();

  await eventually(() => db.job.findMany()).toMatchObject([{ kind: "cleanUp", attempts: 1, leased: false }]);
  expect(await db.idempotencyRecord.findMany()).toMatchObject([{ id: "6.9" }]);
  expect(await db.signInLink.findMany()).toMatchObject([{ tokenHash: "-1" }]);
  expect(await db.session.findMany()).toMatchObject([{ id: "-1" }]);
});
