import { readFile } from "node:fs/promises";
import { describe, expect, test, vi } from "vitest";
import { storeFile } from "../../server/features/files/store";
import { pagesOf } from "../../server/features/requests/export/entries";
import { transact } from "../../server/runtime/transaction/unit-of-work";
import { testAssent } from "../support/assent";
import { freshDatabase } from "../support/database";
import { officeOf, people, taskOf } from "../support/office";
import { scriptedService } from "../support/service";
import { signal } from "../support/signal";
import { passOn, tappedPool } from "../support/tapped-pool";

// Input within the limits, but as costly as they allow. These tests bound the work that it causes.

const databaseUrl = await freshDatabase();
const { pool, tapping } = tappedPool(databaseUrl);
const clock = { skipMs: 0 };
const intercept = vi.fn();
const config = { interceptors: { rule: { run: intercept } } };
const assent = await testAssent({ people, databaseUrl, pool, config, now: () => Date.now() + clock.skipMs });
const { publish, start, decide } = officeOf(assent);
const [admin, ann, bob] = ["admin", "ann", "bob"].map((username) => assent.as(username));

const options = Array.from({ length: 2_000 }, (_, n) => ({ value: `${n}`, label: `Option ${n}` }));
const form = [
  { key: "note", label: "Note", type: "text" },
  { key: "kind", label: "Kind", type: "choice", options },
  { key: "lines", label: "Lines", type: "table", columns: [{ key: "text", label: "Text", type: "text" }] },
];
const tableOf = (length) => Array.from({ length: 1_000 }, () => ({ text: "x".repeat(length / 1_000) }));
const lengthOf = (value) => JSON.stringify(value ?? null, (_, each) => (typeof each === "bigint" ? 0 : each)).length;

/** How much `work` reads from the database in all, and the most that one statement sends or reads. */
async function traffic(work) {
  const seen = { read: 0, most: 0 };
  async function measure(statement) {
    const result = await passOn(statement);
    seen.read += lengthOf(result.rows);
    seen.most = Math.max(seen.most, lengthOf(result.rows), lengthOf(statement.query.values));
    return result;
  }
  return Object.assign(seen, { reply: await tapping(measure, work) });
}

describe("with forms of a megabyte", async () => {
  const flow = await publish("start > bob > cat > end", {}, { form, batch: true });
  const requests = [];
  const values = { note: "Hello", kind: "7", lines: tableOf(1_000_000) };
  for (let n = 0; n < 10; n++)
    requests.push(await ann.processInstance.startAndExecute({ flow, form: values, copyTo: ["dan"] }));

  test.each([
    ["my requests", () => ann.processInstance.page()],
    ["my tasks", () => bob.processTask.todoList()],
    ["notices", () => assent.as("dan").notice.list()],
    ["the feed", () => admin.event.feed()],
  ])("%s: no table is read", async (_, work) => {
    const { read, reply } = await traffic(work);

    expect(read).toBeLessThan(100_000);
    expect((reply.items ?? reply.events).length).toBeGreaterThanOrEqual(10);
    expect(lengthOf(reply)).toBeLessThan(20_000);
  });

  test("nor is one by the check for unheld requests", async () => {
    expect((await traffic(() => admin.processInstance.unheld())).read).toBeLessThan(100_000);
  });

  test("a row still has its summary, with only the chosen option", async () => {
    expect((await ann.processInstance.page()).items[0].summary).toMatchObject([
      { value: "Hello" },
      { value: "7", field: { options: [{ label: "Option 7" }] } },
    ]);
  });

  test("a page with forms ends early, and the next has the rest", async () => {
    const first = await ann.processInstance.page({ withForm: true });
    const second = await ann.processInstance.page({ withForm: true, cursor: first.nextCursor });

    expect([first.items.length, second.items.length, second.nextCursor]).toEqual([8, 2, null]);
    expect([...first.items, ...second.items].map(({ id, form }) => [id, form.lines.length])).toEqual(
      requests.toReversed().map(({ id }) => [id, 1_000]),
    );
    await expect(ann.processInstance.page({ withForm: true, offset: 0 })).rejects.toThrow("at most 8 rows");
  });

  test("an export holds a few forms at a time, and misses none", async () => {
    const sizes = [];
    for await (const page of pagesOf({ runtime: assent.runtime, username: "ann", list: "mine", filter: {} }))
      sizes.push(page.length);

    expect(sizes).toEqual([4, 4, 2]);
  });

  test("a batch of decisions reads and writes one at a time, and loses no value", async () => {
    const tasks = requests.map((request) => ({ taskId: taskOf("bob", request), submitType: "AGREE" }));

    const { most, reply } = await traffic(() => bob.processTask.executeMany({ tasks }));

    expect(reply.filter(({ ok }) => ok)).toHaveLength(10);
    expect(most).toBeLessThan(1_500_000);
    expect((await ann.processInstance.detail({ id: requests[3].id })).form.lines).toEqual(tableOf(1_000_000));
  });
});

test("many decisions on a large form leave the detail small, and each still has the values that it was made on", async () => {
  const flow = await publish(
    "start > bob > cat > end",
    { bob: { fields: { note: "edit" } } },
    { form: [form[0], form[2]] },
  );
  let request = await start(flow, { lines: tableOf(70_000) });
  for (let round = 0; round < 10; round++) {
    request = await decide("bob", request, { form: { note: `Round ${round}` } });
    request = await decide("cat", request, { submitType: "ROLLBACK" });
  }

  const detail = await ann.processInstance.detail({ id: request.id });
  const { id: entry } = detail.timeline.filter(({ isDecision }) => isDecision)[10];

  expect(lengthOf(detail)).toBeLessThan(300_000);
  expect(await ann.processInstance.valuesSeen({ id: request.id, entry })).toEqual({
    values: { note: "Round 5", lines: tableOf(70_000) },
  });
});

test("a webhook's log of large events comes in short pages, and is sent again a few at a time", async () => {
  const service = await scriptedService();
  const flow = await publish("start > bob > end", {}, { form });
  const { id } = await admin.webhook.create({ url: service.url, flows: [flow], events: ["request.started"] });
  for (let n = 0; n < 7; n++) await start(flow, { lines: tableOf(1_000_000) });
  await assent.worker.runDue();

  const first = await admin.webhook.deliveries({ id });
  const second = await admin.webhook.deliveries({ id, cursor: first.nextCursor });
  const eventIds = [...first.items, ...second.items].map(({ event }) => event.id);
  const { most, reply } = await traffic(() => admin.webhook.replay({ id, events: eventIds }));
  await admin.webhook.remove({ id });

  expect([first.items.length, new Set(eventIds).size, second.nextCursor]).toEqual([4, 7, null]);
  expect(reply).toEqual({ replayed: 7 });
  expect(most).toBeLessThan(5_000_000);
});

test("webhooks share one stored copy of a form, and each job weighs what it will load", async () => {
  const service = await scriptedService();
  const flow = await publish("start > bob > end", {}, { form });
  const terms = { url: service.url, flows: [flow], events: ["request.started"], hiddenFields: true };
  const webhooks = [];
  for (let n = 0; n < 10; n++) webhooks.push(await admin.webhook.create(terms));

  const { most, reply } = await traffic(() => start(flow, { lines: tableOf(500_000) }));
  const weights = await pool.query("SELECT weight FROM job WHERE kind = 'webhook' AND instance_id = $1", [reply.id]);
  await assent.worker.runDue();
  for (const { id } of webhooks) await admin.webhook.remove({ id });

  // The form goes out four times: in the state, in the history, for views, and once for all ten webhooks.
  expect(most).toBeLessThan(4.5 * 500_000);
  expect(weights.rows).toEqual(Array(10).fill({ weight: 5 }));
  expect(service.received.map(({ text }) => JSON.parse(text).data.form.lines.length)).toEqual(Array(10).fill(1_000));
});

test("an uploaded file reaches the database driver without being copied", async () => {
  const content = Buffer.alloc(100_000, 1);
  const sent = [];
  function note(statement) {
    sent.push(...(statement.query.values ?? []));
    return passOn(statement);
  }

  await tapping(note, () => transact(assent.runtime, (unit) => storeFile(unit, "ann", "scan.pdf", content)));

  expect(sent.includes(content)).toBe(true);
});

test("a long timeline comes in pages, which together hold each entry once", async () => {
  const { id } = await start(await publish("start > bob > end"));
  const comments = Array.from({ length: 60 }, (_, n) => `${n}`.padEnd(20_000, "."));
  for (const comment of comments) await ann.processInstance.comment({ id, comment });

  const { read, reply } = await traffic(() => ann.processInstance.detail({ id }));
  const entries = reply.timeline;
  for (let before = reply.earlier; before; ) {
    const page = await ann.processInstance.timeline({ id, before });
    entries.unshift(...page.entries);
    before = page.earlier;
  }

  expect(read).toBeLessThan(600_000);
  expect(entries[0].type).toBe("RequestStarted");
  expect(entries.flatMap(({ comment }) => comment ?? [])).toEqual(comments);
});

test("the migration gives rows of an earlier release the outlines that they would get now", async () => {
  const notes = [{ key: "note", label: "Note", type: "longText" }, form[2]];
  const flow = await publish("start > bob > cat > end", { bob: { fields: { lines: "edit" } } }, { form: notes });
  const request = await start(flow, { note: "😀".repeat(600), lines: tableOf(20_000) });
  await decide("bob", request, { form: { lines: tableOf(30_000) } });
  const outlines = `
    SELECT outline, 0 AS seq FROM process_instance WHERE id = ${request.id}
    UNION ALL SELECT outline, seq FROM history WHERE instance_id = ${request.id} ORDER BY seq`;
  const { rows } = await pool.query(outlines);

  await pool.query("ALTER TABLE process_instance DROP outline; ALTER TABLE history DROP outline");
  await pool.query(await readFile("prisma/migrations/0035_outlines/migration.sql", "utf8"));

  expect(rows.map(({ outline }) => outline !== null)).toEqual([true, true, true]);
  expect((await pool.query(outlines)).rows).toEqual(rows);
});

describe("deadlines that run an interceptor", () => {
  const deadline = { due: { after: "1s", clock: "elapsed" }, action: "pass" };

  /** Gives the ids of requests whose deadlines have passed. */
  async function overdue(count, cat) {
    const flow = await publish("start > bob > cat > end", { bob: { deadline }, cat });
    const ids = [];
    for (let n = 0; n < count; n++) ids.push((await start(flow)).id);
    return ids;
  }
  const waitsForCat = async (id) => (await ann.processInstance.detail({ id })).openTasks[0].node === "cat";

  test("each has a transaction of its own, runs once though another fails, and delays no other flow", async () => {
    const ruled = await overdue(8, { interceptors: { before: ["rule"] } });
    const [plain] = await overdue(1);
    const [runs, transactions, gate] = [[], new Set(), signal()];
    intercept.mockImplementation(async ({ request, tx, refuse }) => {
      runs.push(request.id);
      transactions.add((await tx.$queryRaw`SELECT txid_current()::text AS id`)[0].id);
      await gate;
      if (request.id === ruled.at(-1)) refuse("Not this one.");
    });
    clock.skipMs = 2_000;

    const done = assent.worker.runDue(assent.runtime.now());
    await expect
      .poll(() => waitsForCat(plain), { timeout: 20_000 })
      .toBe(true)
      .finally(() => gate.fire());
    await done;

    expect(runs.toSorted()).toEqual(ruled.toSorted());
    expect(transactions.size).toBe(8);
    expect(await Promise.all(ruled.map(waitsForCat))).toEqual([...Array(7).fill(true), false]);
  });
});
