import { describe, expect, test } from "vitest";
import { testAssent } from "../support/assent";
import { officeOf, people, taskOf } from "../support/office";

const assent = await testAssent({ people });
const { publish, start, decide } = officeOf(assent);
const { as } = assent;
const form = [
  { key: "role", label: "Role", type: "text" },
  { key: "pay", label: "Pay", type: "section" },
  { key: "salary", label: "Salary", type: "text" },
];
const shared = { approvers: [{ type: "users", users: ["bob", "cat"] }] };
const edits = { otherFields: "edit" };
const cosigned = { ...shared, mode: "all", ...edits };
const flowWith = (bob = {}, rest = {}) => publish("start > bob > olga > end", { bob }, { form, batch: true, ...rest });
const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
const reasonOf = (call) =>
  call.then(
    () => "not refused",
    ({ reason }) => reason,
  );

/** Every list in which a search finds the request, with the row. */
async function found(username, { id }, q = `#${id}`) {
  const { processTask, processInstance } = as(username);
  const lists = { todo: processTask.todoList, done: processTask.doneList, copied: processInstance.ccList };
  const rows = {};
  for (const [name, list] of Object.entries(lists)) {
    const row = (await list({ q })).items.find((item) => (item.instanceId ?? item.id) === id);
    if (row) rows[name] = row;
  }
  return rows;
}

async function noticesOf(username, { id }) {
  return (await as(username).notice.list({})).items.filter(({ request }) => request.id === id);
}

async function expectStranger(username, request) {
  const { id } = request;
  expect(await reasonOf(as(username).processInstance.detail({ id }))).toBe("REQUEST_NOT_FOUND");
  expect(await reasonOf(as(username).processInstance.createCCInstance({ id, users: ["ann"] }))).toBe(
    "REQUEST_NOT_FOUND",
  );
  expect(await found(username, request)).toEqual({});
  expect(await assent.runtime.db.notice.count({ where: { username, instanceId: BigInt(id) } })).toBe(0);
}

async function withStandIn(work) {
  const { id } = await as("bob").processSurrogate.save({ deputy: "dan" });
  await work().finally(() => as("bob").processSurrogate.remove({ id }));
}

describe("access ends with its reason", () => {
  test("a former stand-in who never acted has nothing left, and hears of no later comment", async () => {
    const request = await start(await flowWith());
    const { id } = request;
    await withStandIn(async () => {
      await as("ann").processInstance.comment({ id, comment: "Soon?" });
      expect((await found("dan", request)).todo.for).toEqual({ username: "bob", name: "Bob Birch" });
      expect(await noticesOf("dan", request)).toHaveLength(1);
    });
    await as("ann").processInstance.comment({ id, comment: "Now?" });
    await expectStranger("dan", request);
  });

  test("whoever comes second to a shared task loses the request, and is still told who was first", async () => {
    const request = await start(await flowWith(shared));
    await as("bob").processTask.claim({ taskId: taskOf("bob", request) });
    expect((await found("cat", request)).done.outcome).toBe("waiting");
    await decide("bob", request);

    await expectStranger("cat", request);
    await expect(decide("cat", request)).rejects.toThrow("Bob Birch acted first");
    const late = { taskId: taskOf("cat", request), submitType: "AGREE" };
    expect(await as("cat").processTask.executeMany({ tasks: [late] })).toMatchObject([
      { reason: "TASK_ALREADY_CLOSED" },
    ]);
    expect(await reasonOf(as("zed").processTask.execute(late))).toBe("REQUEST_NOT_FOUND");
  });

  test("an owner revokes a copy, even once the request has ended", async () => {
    const request = await start(await flowWith());
    const { id } = request;
    await as("bob").processInstance.createCCInstance({ id, users: ["zed"] });
    await decide("olga", await decide("bob", request));
    const revocation = { id, users: ["zed"], reason: "Sent in error" };

    expect(await reasonOf(as("bob").processInstance.revokeCopy(revocation))).toBe("ACCESS_DENIED");
    expect((await as("olga").processInstance.detail({ id })).copied).toEqual([{ username: "zed", name: "Zed Zane" }]);
    await as("olga").processInstance.revokeCopy(revocation);
    await expectStranger("zed", request);
  });

  test("a hidden section's fields are not in the detail, and cannot be searched", async () => {
    const request = await start(await flowWith({ fields: { pay: "hidden" } }), { role: "Chef", salary: "plenty" });
    expect((await as("bob").processInstance.detail({ id: request.id })).form).toEqual({ role: "Chef" });
    expect(await found("bob", request, "plenty")).toEqual({});
  });
});

describe("whatever a person may read, they can find", () => {
  test.each([
    ["transfer", { to: "cat" }, "transferred"],
    ["addSign", { users: ["cat"], position: "before" }, "waiting"],
    ["consult", { users: ["cat"], wait: true }, "waiting"],
  ])("after %s", async (action, input, outcome) => {
    const request = await start(await flowWith(), { role: "Sommelier" });
    const after = await as("bob").processTask[action]({ taskId: taskOf("bob", request), ...input });
    expect(await found("bob", request, "sommelier")).toMatchObject({ done: { outcome } });
    expect((await as("bob").processTask.doneList({ q: `#${request.id}`, decided: true })).items).toEqual([]);

    await decide("cat", after);
    expect(Object.keys(await found("bob", request))).toEqual([outcome === "waiting" ? "todo" : "done"]);
    expect((await noticesOf("bob", request)).map(({ kind }) => kind)).toEqual(action === "consult" ? ["opinion"] : []);
  });

  test("what a stand-in decided is in both people's lists, and counts once", async () => {
    const flow = await flowWith();
    const request = await start(flow);
    await withStandIn(async () => decide("dan", await as("ann").processInstance.detail({ id: request.id })));

    expect((await found("bob", request)).done).toMatchObject({ outcome: "agreed", by: { username: "dan" } });
    expect((await found("dan", request)).done).toMatchObject({ outcome: "agreed", for: { username: "bob" } });
    const buckets = await as("olga").processInstance.stats.trend({
      flow,
      from: day(-1),
      to: day(1),
      of: "tasks",
      granularity: "day",
    });
    expect(buckets.reduce((sum, { count }) => sum + count, 0)).toBe(1);
  });

  test("those whose task's request is withdrawn are told, and find it", async () => {
    const request = await start(await flowWith(shared));
    await as("ann").processInstance.withdraw({ id: request.id, comment: "Not needed" });
    expect(await noticesOf("cat", request)).toMatchObject([{ kind: "withdrawal", comment: "Not needed" }]);
    expect((await found("cat", request)).done.outcome).toBe("closed");
  });

  test("a second copy is unread again, and its notice has the comment", async () => {
    const request = await start(await flowWith());
    const { id } = request;
    await as("bob").processInstance.createCCInstance({ id, users: ["zed"] });
    await as("zed").processInstance.updateCCStatus({ id });
    await as("bob").processInstance.createCCInstance({ id, users: ["zed"], comment: "See the role" });
    expect((await found("zed", request)).copied.unread).toBe(true);
    expect((await noticesOf("zed", request))[0].comment).toBe("See the role");
  });
});

test("a decision with no revision, on a task that was opened before an edit, is refused alone and in a batch", async () => {
  const request = await start(await flowWith(cosigned), { salary: "10" });
  const edited = await decide("bob", request, { form: { salary: "9000" } });
  const stale = { taskId: taskOf("cat", request), submitType: "AGREE" };

  expect(await reasonOf(as("cat").processTask.execute(stale))).toBe("FORM_CHANGED");
  expect(await as("cat").processTask.executeMany({ tasks: [stale] })).toMatchObject([{ reason: "FORM_CHANGED" }]);
  expect(await found("cat", request)).toEqual({ todo: expect.objectContaining({ id: taskOf("cat", edited) }) });
  await decide("cat", edited);
});
