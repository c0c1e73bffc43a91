import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people, taskOf } from "../../../tests/support/office";
import { appRouter } from "../../api/routers/root";
import { contextOf } from "../../api/routers/trpc";
import { forgetOldReplies } from "./idempotency";
import { transact } from "./unit-of-work";

const day = 86_400_000;
let now = Date.UTC(2030, 0, 1);
const assent = await testAssent({ people, now: () => now });
const { runtime } = assent;
const { publish, start, decide } = officeOf(assent);
const form = [
  { key: "a", label: "A", type: "text" },
  { key: "b", label: "B", type: "text" },
];
const flow = await publish("start > bob > end", {}, { form });

const begin = (input, client = assent.as("ann")) => client.processInstance.startAndExecute({ flow, ...input });
const over = (credential, sent) =>
  appRouter.createCaller(contextOf(runtime, { username: "ann", credential }, { batched: false, ...sent }));

test("a repeat gets the first reply and does nothing, whatever the order of its keys", async () => {
  const first = await begin({ form: { a: "1", b: "2" }, businessKey: "once", idempotencyKey: "order" });

  expect(await begin({ idempotencyKey: "order", businessKey: "once", form: { b: "2", a: "1" } })).toEqual(first);
  expect((await assent.as("ann").processInstance.page({ businessKey: "once" })).total).toBe(1);
});

test("calls sent at once with one key have one effect", async () => {
  const replies = await Promise.all(
    Array.from({ length: 6 }, () => begin({ businessKey: "six", idempotencyKey: "six" })),
  );

  expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
  expect((await assent.as("ann").processInstance.page({ businessKey: "six" })).total).toBe(1);
});

test("a decision is replayed although its task has closed", async () => {
  const request = await start(flow);
  const first = await decide("bob", request, { idempotencyKey: "yes" });

  expect(await decide("bob", request, { idempotencyKey: "yes" })).toEqual(first);
  await expect(decide("bob", request)).rejects.toMatchObject({ reason: "TASK_ALREADY_CLOSED" });
});

test("the same key with other input is refused", async () => {
  await begin({ form: { a: "1" }, idempotencyKey: "reused" });

  await expect(begin({ form: { a: "2" }, idempotencyKey: "reused" })).rejects.toMatchObject({
    code: "UNPROCESSABLE_CONTENT",
    reason: "IDEMPOTENCY_KEY_REUSED",
  });
});

test("a failure is not remembered", async () => {
  await expect(begin({ form: { c: "?" }, idempotencyKey: "mended" })).rejects.toMatchObject({ code: "BAD_REQUEST" });

  expect((await begin({ idempotencyKey: "mended" })).state).toBe("running");
});

test("a key belongs to one credential, one person and one procedure", async () => {
  const idempotencyKey = "shared";
  const first = await begin({ idempotencyKey });
  const others = [await begin({ idempotencyKey }, over("session")), await begin({ idempotencyKey }, assent.as("cat"))];

  expect(new Set([first, ...others].map(({ id }) => id)).size).toBe(3);
  expect((await assent.as("ann").processInstance.withdraw({ id: first.id, idempotencyKey })).state).toBe("withdrawn");
});

test("the header is the same key as the input's, and is refused on a batch", async () => {
  const first = await begin({}, over("key", { header: "h" }));

  expect(await begin({ idempotencyKey: "h" }, over("key"))).toEqual(first);
  await expect(begin({}, over("key", { header: "h", batched: true }))).rejects.toMatchObject({ code: "BAD_REQUEST" });
  await expect(begin({}, over("key", { header: "" }))).rejects.toMatchObject({ code: "BAD_REQUEST" });
});

test("records hold neither form values nor secrets", async () => {
  const request = await begin({ form: { a: "a private matter" }, idempotencyKey: "private" });
  await assent.as("bob").processTask.transfer({ taskId: taskOf("bob", request), to: "cat", idempotencyKey: "private" });
  const askForLink = () => assent.as("admin").directory.signInLink({ username: "ann", idempotencyKey: "link" });
  const link = await askForLink();

  const stored = JSON.stringify(await runtime.db.idempotencyRecord.findMany());

  expect(await askForLink()).toEqual(link);
  expect(stored).toContain(request.openTasks[0].id);
  expect(stored).not.toContain("private");
  expect(stored).not.toContain(link.path.split("#")[1]);
});

test("a key is kept for seven days", async () => {
  const first = await begin({ idempotencyKey: "old" });
  const afterDays = async (days) => {
    now += days * day;
    await transact(runtime, forgetOldReplies);
    return (await begin({ idempotencyKey: "old" })).id;
  };

  expect(await afterDays(7)).toBe(first.id);
  expect(await afterDays(0.01)).not.toBe(first.id);
});

test("a repeat runs no extension, whether it comes later or while the first call is still running", async () => {
  const runs = [];
  const run = ({ node, phase, tx }) => tx.$executeRaw`SELECT pg_sleep(0.05)`.then(() => runs.push(`${phase} ${node}`));
  const extended = await testAssent({ people, config: { interceptors: { rule: { everywhere: ["before"], run } } } });
  const office = officeOf(extended);
  const input = { flow: await office.publish("start > bob > cat > end"), idempotencyKey: "start" };
  const send = (more) => extended.as("ann").processInstance.startAndExecute({ ...input, ...more });

  const [first, ...others] = await Promise.all([send(), send(), send()]);
  others.push(await send());
  await expect(send({ businessKey: "other" })).rejects.toMatchObject({ reason: "IDEMPOTENCY_KEY_REUSED" });
  const batch = () =>
    extended.as("ann").processInstance.startMany({ requests: [{ flow: input.flow }], idempotencyKey: "many" });
  expect(await batch()).toEqual(await batch());
  await Promise.all([1, 2].map(() => office.decide("bob", first, { idempotencyKey: "yes" })));

  expect(others).toEqual([first, first, first]);
  expect(runs).toEqual(["before start", "before bob", "before start", "before bob", "before cat"]);
});
