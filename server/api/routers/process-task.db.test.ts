import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { holdersOf, officeOf, people, taskOf } from "../../../tests/support/office";

const assent = await testAssent({ people });
const { publish, start, decide } = officeOf(assent);
const form = [{ key: "amount", label: "Amount", type: "number" }];
const flow = await publish("start > bob > cat > dan > end", { bob: { fields: { amount: "edit" } } }, { form });
const tasksOf = (username) => assent.as(username).processTask;

/** Who has the request in their to-do list, which must be just who can act on it. */
async function inboxes(request) {
  const rows = await assent.runtime.db.inboxItem.findMany({ where: { instanceId: BigInt(request.id) } });
  const usernames = rows.map(({ username }) => username).sort();
  expect(usernames).toEqual(holdersOf(request));
  return usernames;
}

test.each([
  [{ submitType: "AGREE" }, "completed", [], "agreed"],
  [{ submitType: "REJECT" }, "rejected", [], "rejected"],
  [{ submitType: "COUNTERSIGN_DISAGREE" }, "rejected", [], "rejected"],
  [{ submitType: "ROLLBACK" }, "running", ["cat"], "returned"],
  [{ submitType: "ROLLBACK", targetNode: "bob" }, "running", ["bob"], "returned"],
  [{ submitType: "JUMP", targetNode: "bob" }, "running", ["bob"], "returned"],
  [{ submitType: "ROLLBACK_TO_OPERATOR" }, "running", ["ann"], "returned"],
])("execute with %o", async (decision, state, holders, outcome) => {
  const waiting = await decide("cat", await decide("bob", await start(flow)));

  const request = await decide("dan", waiting, decision);

  expect([request.state, await inboxes(request)]).toEqual([state, holders]);
  expect((await tasksOf("dan").doneList()).items[0]).toMatchObject({ id: taskOf("dan", waiting), outcome });
});

test("a returned request is resubmitted with new values", async () => {
  const returned = await decide("bob", await start(flow, { amount: 9 }), { submitType: "ROLLBACK_TO_OPERATOR" });
  expect((await tasksOf("ann").todoList()).items[0]).toMatchObject({ instanceId: returned.id, kind: "resubmit" });

  const request = await decide("ann", returned, { submitType: "RE_APPLY", form: { amount: 5 } });

  expect(await inboxes(request)).toEqual(["bob"]);
  expect((await assent.as("bob").processInstance.detail({ id: request.id })).form).toEqual({ amount: 5 });
});

test.each([
  ["transfer", { to: "ZED" }, ["zed"]],
  ["addSign", { users: ["zed"], position: "before" }, ["zed"]],
  ["addSign", { users: ["zed"], position: "alongside" }, ["bob", "zed"]],
  ["consult", { users: ["zed"] }, ["bob", "zed"]],
  ["consult", { users: ["zed"], wait: true }, ["zed"]],
  ["addCandidate", { users: ["zed"] }, ["bob", "zed"]],
  ["surrogate", { users: ["zed"] }, ["bob", "zed"]],
])("%s with %o", async (procedure, input, holders) => {
  const taskId = taskOf("bob", await start(flow));

  expect(await inboxes(await tasksOf("bob")[procedure]({ taskId, ...input }))).toEqual(holders);
});

test("a shared task is claimed, released and taken from someone", async () => {
  const taskId = taskOf("bob", await start(flow));
  await tasksOf("bob").addCandidate({ taskId, users: ["zed"] });

  expect(await inboxes(await tasksOf("zed").claim({ taskId }))).toEqual(["zed"]);
  expect(await inboxes(await tasksOf("zed").release({ taskId }))).toEqual(["bob", "zed"]);
  await expect(tasksOf("zed").removeTaskActor({ taskId, users: ["bob"] })).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(await inboxes(await tasksOf("olga").removeTaskActor({ taskId, users: ["bob"] }))).toEqual(["zed"]);
  const { items } = await assent.as("admin").audit.page({ action: "processTask.removeTaskActor" });
  expect(items).toMatchObject([{ actor: "olga" }]);
});

test("an approval is taken back and given again", async () => {
  const started = await start(flow);
  await decide("bob", started);

  const reopened = await tasksOf("bob").takeBack({ taskId: taskOf("bob", started) });
  expect(await inboxes(reopened)).toEqual(["bob"]);
  await decide("bob", reopened);

  const { items } = await tasksOf("bob").doneList();
  expect(items.filter(({ instanceId }) => instanceId === started.id)).toMatchObject([
    { id: taskOf("bob", reopened), outcome: "agreed" },
    { id: taskOf("bob", started), outcome: "takenBack" },
  ]);
});

test("whoever comes too late is told who acted first, and a stranger is told nothing", async () => {
  const request = await start(flow);
  const taskId = taskOf("bob", request);
  await assent.as("ann").processInstance.withdraw({ id: request.id });
  const agree = (username, id) =>
    tasksOf(username)
      .execute({ taskId: id, submitType: "AGREE" })
      .catch((error) => error);

  expect(await agree("bob", taskId)).toMatchObject({
    code: "CONFLICT",
    reason: "TASK_ALREADY_CLOSED",
    message: "This task is already closed. Ann Ash acted first.",
    details: { by: { username: "ann" }, event: "RequestWithdrawn" },
  });
  const missing = await agree("zed", "999-3");
  expect(await agree("zed", taskId)).toMatchObject({
    reason: "REQUEST_NOT_FOUND",
    message: missing.message.replace("999", request.id),
  });
});

test("a batch reports each item, and may hold several tasks of one request", async () => {
  const bobs = { approvers: [{ type: "users", users: ["bob"] }] };
  const twice = await publish("start > fork > a > join > end; fork > b > join", { a: bobs, b: bobs }, { batch: true });
  const [both, single] = [await start(twice), await start(flow)];
  const ids = [...both.openTasks.map(({ id }) => id), both.openTasks[0].id, taskOf("bob", single), "999-3"];

  const results = await tasksOf("bob").executeMany({ tasks: ids.map((taskId) => ({ taskId, submitType: "AGREE" })) });

  expect(results).toMatchObject([
    { request: { state: "running" } },
    { request: { state: "completed" } },
    { reason: "TASK_ALREADY_CLOSED", details: { by: { username: "bob" } } },
    { reason: "BATCH_NOT_ALLOWED" },
    { reason: "REQUEST_NOT_FOUND" },
  ]);
  expect(await inboxes(results[1].request)).toEqual([]);
});

test("lists come newest first, in pages that a new task does not shift", async () => {
  const olgas = await publish(
    "start > olga > end",
    { olga: { deadline: { due: { after: "1d" } } } },
    { form, batch: true },
  );
  const requests = [1, 2, 3].map((amount) => ({ flow: olgas, form: { amount } }));
  await assent.as("ann").processInstance.startMany({ requests });
  const amounts = ({ items }) => items.map(({ request }) => request.summary[0].value);

  const first = await tasksOf("olga").todoList({ limit: 2 });
  await start(olgas, { amount: 4 });
  const second = await tasksOf("olga").todoList({ limit: 2, cursor: first.nextCursor });

  expect([amounts(first), first.total, amounts(second), second.nextCursor]).toEqual([[3, 2], 3, [1], null]);
  expect(first.items[0]).toMatchObject({
    step: "Olga's step",
    dueAt: expect.any(String),
    request: { flow: { title: "Sketch" }, starter: { name: "Ann Ash" } },
  });

  const tasks = [...first.items, ...second.items].map(({ id }) => ({ taskId: id, submitType: "AGREE" }));
  await tasksOf("olga").executeMany({ tasks });
  const done = await tasksOf("olga").doneList({ limit: 2 });
  const rest = await tasksOf("olga").doneList({ cursor: done.nextCursor });
  expect([amounts(done), amounts(rest), done.items[0].openedAt]).toEqual([[3, 2], [1], first.items[0].openedAt]);
});
