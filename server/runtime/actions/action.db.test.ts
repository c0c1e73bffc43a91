import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { officeOf, people, taskOf } from "../../../tests/support/office";
import { watchedPool } from "../../../tests/support/watched-pool";

const databaseUrl = await freshDatabase();
const { pool, during } = watchedPool(databaseUrl);
const assent = await testAssent({ databaseUrl, pool, people });
const { publish, start, decide } = officeOf(assent);

const flow = await publish(
  "start > bob > copy > cat > end",
  { copy: { to: [{ type: "users", users: ["dan"] }] }, cat: { deadline: { due: { after: "2d" } } } },
  { batch: true },
);
// The first call loads the flow and the directory.
await start(flow);

const readThenWrite = [
  "BEGIN",
  expect.stringMatching(/^SELECT.*FOR (NO KEY UPDATE|KEY SHARE)/s),
  expect.stringMatching(/^WITH/),
  "COMMIT",
];

test("a start is one read and one write, its idempotency record included", async () => {
  const sent = await during(() => assent.as("ann").processInstance.startAndExecute({ flow, idempotencyKey: "a" }));

  expect(sent).toEqual(readThenWrite);
  expect(sent[2]).toContain("idempotency_record");
});

test("so is a decision that fills the inbox, the done list, the copies and the job table", async () => {
  const request = await start(flow);

  const sent = await during(() => decide("bob", request, { idempotencyKey: "b" }));

  expect(sent).toEqual(readThenWrite);
  const where = { instanceId: BigInt(request.id) };
  const { db } = assent.runtime;
  expect(await db.inboxItem.findMany({ where })).toMatchObject([{ username: "cat", node: "cat" }]);
  expect(await db.doneTask.findMany({ where })).toMatchObject([{ username: "bob", outcome: "agreed" }]);
  expect(await db.copy.findMany({ where })).toMatchObject([{ username: "dan" }]);
  expect(await db.job.findMany({ where })).toMatchObject([{ kind: "timer" }]);
});

test("so is a whole batch", async () => {
  const plain = await publish("start > bob > end", {}, { batch: true });
  await start(plain);
  const requests = Array.from({ length: 5 }, () => ({ flow: plain }));
  let started = [];

  const starting = await during(async () => {
    started = await assent.as("ann").processInstance.startMany({ requests });
  });
  const tasks = started.map(({ request }) => ({ taskId: taskOf("bob", request), submitType: "AGREE" }));
  const deciding = await during(() => assent.as("bob").processTask.executeMany({ tasks }));

  expect(starting).toEqual(readThenWrite);
  expect(deciding).toEqual(readThenWrite);
  expect((await assent.as("ann").processInstance.page({ flow: plain, state: "completed" })).total).toBe(5);
});

test("a request keeps one timer job for as long as it has a time to wait for", async () => {
  const request = await decide("bob", await start(flow));
  const timers = () => assent.runtime.db.job.count({ where: { instanceId: BigInt(request.id) } });
  expect(await timers()).toBe(1);

  await decide("cat", request);

  expect(await timers()).toBe(0);
});

test("a query reads one snapshot, and cannot write", async () => {
  const sent = await during(() => assent.as("bob").processTask.todoList());

  expect(sent.slice(0, 2)).toEqual(["BEGIN", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"]);
});
