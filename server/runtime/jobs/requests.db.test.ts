import { expect, test } from "vitest";
import { command, startSaga } from "../../../tests/support/saga";
import { withConnection } from "../../db/postgres/connection";

test("a timer moves its request on, but not before Assent's own clock has come to it", async () => {
  const { assent, admin, id, work, advance } = await startSaga([
    { id: "wait", type: "timer", until: { after: "1h", clock: "elapsed" } },
  ]);

  await assent.worker.runDue(Date.now() + 7_200_000);
  expect((await admin.processInstance.detail({ id })).state).toBe("running");

  advance(61);
  expect((await work(1)).state).toBe("completed");
  expect(await assent.runtime.db.job.count()).toBe(0);
});

test("a save that waits for an action's lock on the request holds no lock on the job, so they cannot deadlock", async () => {
  const { assent, work } = await startSaga([command("a")]);
  const { pool } = assent.runtime;
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";

  await withConnection(pool.options.connectionString, async (action) => {
    await action.query("BEGIN; SELECT FROM process_instance FOR NO KEY UPDATE");
    const working = work(1);
    await expect.poll(async () => (await pool.query(waiting)).rowCount, { timeout: 20_000 }).toBe(1);

    const free = await action.query("SELECT FROM job WHERE kind = 'call' FOR UPDATE SKIP LOCKED");
    await action.query("COMMIT");

    expect(free.rowCount).toBe(1);
    expect((await working).state).toBe("completed");
  });
});
