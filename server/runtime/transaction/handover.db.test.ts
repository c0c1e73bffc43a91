import { AsyncLocalStorage } from "node:async_hooks";
import { expect, test, vi } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { signal } from "../../../tests/support/signal";
import { commandExecutor } from "../extensions/executor";

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });
const steps = ["a", "b", "c"].map((id) => ({ id, type: "command", call: { executor: "step", input: {} } }));
const nodes = [{ id: "start", type: "start" }, ...steps, { id: "end", type: "end" }];
const edges = nodes.slice(1).map(({ id }, place) => ({ from: nodes[place].id, to: id }));

/**
 * An Assent with a saga of three steps. Its worker takes only handovers until `openQueue`, since a claim
 * may be under way at any moment, even just after a stop.
 */
async function running(process) {
  const revert = vi.fn(async () => {});
  const assent = await testAssent({ config: { executors: { step: commandExecutor({ process, revert }) } } });
  const { processDefine, processInstance } = assent.as("admin");
  await processDefine.deploy({ content: { format: 1, name: "saga", title: "Saga", form: [], nodes, edges } });
  const claims = vi.spyOn(assent.worker, "take").mockResolvedValue([]);
  assent.worker.start();
  const { db, pool } = assent.runtime;
  return {
    assent,
    pool,
    revert,
    processInstance,
    openQueue: () => claims.mockRestore(),
    start: (rest) => processInstance.startAndExecute({ flow: "saga", ...rest }),
    calls: () => db.job.findMany({ where: { kind: "call" } }),
    count: (status) => db.processInstance.count({ where: { status } }),
  };
}

test("a saga's steps never wait in the queue, and each begins after the one before is saved", async () => {
  const saved = [];
  const saga = await running(async () => void saved.push((await saga.pool.query("TABLE history")).rowCount));

  await saga.start();

  await eventually(() => saga.count("completed")).toBe(1);
  expect(saved).toEqual([1, 2, 3]);
  expect(await saga.calls()).toEqual([]);
});

test("a job that is handed over is in the table, with a lease and its first attempt counted", async () => {
  const [begun, finish] = [signal(), signal()];
  const saga = await running(() => {
    begun.fire();
    return finish;
  });
  await saga.start();
  await begun;

  const [job] = await saga.calls();
  expect(job).toMatchObject({ leased: true, attempts: 1 });
  expect(job.runAt.getTime()).toBeGreaterThan(Date.now());
  finish.fire();
});

test("a write that fails begins no job, and gives back its place", async () => {
  const process = vi.fn(async () => {});
  const saga = await running(process);

  // Each repeat gets as far as its write, and there are more of them than places.
  for (let repeat = 0; repeat < 80; repeat++) await saga.start({ idempotencyKey: "same" });
  await saga.start();

  await eventually(() => saga.count("completed")).toBe(2);
  expect(process).toHaveBeenCalledTimes(6);
});

test("a start within the application's transaction calls nothing if that rolls back", async () => {
  const process = vi.fn(async () => {});
  const saga = await running(process);
  saga.openQueue();

  const outcome = saga.assent.transaction(async () => {
    await saga.start();
    throw new Error("Changed my mind");
  });

  await expect(outcome).rejects.toThrow("Changed my mind");
  await saga.assent.transaction(() => saga.start());
  await eventually(() => saga.count("completed")).toBe(1);
  expect(process).toHaveBeenCalledTimes(3);
});

test("a flood of starts takes three quarters of the worker's slots, and the rest go through the queue", async () => {
  const finish = signal();
  const process = vi.fn(() => finish);
  const saga = await running(process);

  const requests = Array(40).fill({ flow: "saga" });
  await Promise.all([1, 2, 3].map(() => saga.processInstance.startMany({ requests })));

  expect((await saga.calls()).filter(({ leased }) => leased)).toHaveLength(75);
  saga.openQueue();
  finish.fire();
  await eventually(() => saga.count("completed")).toBe(120);
  expect(process).toHaveBeenCalledTimes(360);
});

test("a step that was handed over ends before it is undone", async () => {
  const [begun, finish] = [signal(), signal()];
  const saga = await running(() => {
    begun.fire();
    return finish;
  });
  const { id } = await saga.start();
  await begun;

  expect(await saga.processInstance.withdraw({ id })).toMatchObject({ state: "compensating" });
  expect(saga.revert).not.toHaveBeenCalled();
  finish.fire("booked");

  await eventually(() => saga.count("withdrawn")).toBe(1);
  expect(saga.revert.mock.calls).toMatchObject([[{ output: "booked" }]]);
});

test("a worker that is stopping leaves the next step unclaimed", async () => {
  const [begun, finish] = [signal(), signal()];
  const saga = await running(() => {
    begun.fire();
    return finish;
  });
  await saga.start();
  await begun;

  const stopped = saga.assent.worker.stop();
  finish.fire();
  await stopped;

  expect(await saga.calls()).toMatchObject([{ leased: false, attempts: 0 }]);
});

test("an executor does not run in the async context of whoever started the request", async () => {
  const caller = new AsyncLocalStorage();
  const seen = [];
  const saga = await running(async () => void seen.push(caller.getStore()));

  await caller.run("ann's session", () => saga.start());

  await eventually(() => seen).toEqual([undefined, undefined, undefined]);
});

/** Makes each start's write wait, until the function that it gives is called. */
async function holdWrites({ pool }) {
  const client = await pool.connect();
  await client.query("BEGIN; LOCK TABLE request_text");
  return async () => {
    await client.query("COMMIT");
    client.release();
  };
}

test("a stop waits for a job whose write is on its way, so that no attempt counts as lost", async () => {
  const process = vi.fn(async () => {});
  const saga = await running(process);
  const release = await holdWrites(saga);
  const started = saga.start();
  const waiting = "SELECT FROM pg_locks WHERE relation = 'request_text'::regclass AND NOT granted";
  await eventually(async () => (await saga.pool.query(waiting)).rowCount).toBe(1);

  const stopped = saga.assent.worker.stop();
  await saga.pool.query("SELECT pg_sleep(0.1)");
  await release();
  await Promise.all([started, stopped]);

  expect(process).toHaveBeenCalled();
  expect(await saga.calls()).toMatchObject([{ leased: false, attempts: 0 }]);
});

test("if the process hangs with a job that it was handed, another sends it again, with the same key", async () => {
  const [hung, woken] = [signal(), signal()];
  const saga = await running((context) => {
    hung.fire(context);
    return woken;
  });
  const { id } = await saga.start();
  const { key } = await hung;
  const process = vi.fn(async (_context) => "from the other");
  const config = { executors: { step: commandExecutor({ process, revert: vi.fn() }) } };
  const other = await testAssent({ databaseUrl: saga.pool.options.connectionString, config });

  await eventually(async () => {
    await saga.pool.query("UPDATE job SET run_at = now() - interval '1 second' WHERE leased");
    await other.worker.runDue();
    return saga.count("completed");
  }).toBe(1);
  woken.fire("too late");
  await saga.assent.worker.stop();

  expect(process.mock.calls[0][0].key).toBe(key);
  expect(await other.as("admin").serviceCall.trace({ id })).toMatchObject([
    { attempts: [{ outcome: "lost" }, { outcome: "applied" }], output: "from the other" },
    { attempts: [{ outcome: "applied" }] },
    { attempts: [{ outcome: "applied" }] },
  ]);
});
