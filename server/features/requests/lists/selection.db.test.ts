import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { officeOf, people } from "../../../../tests/support/office";

const day = (n) => `2030-01-0${n}T00:00:00Z`;
let now = Date.parse(day(1));
const assent = await testAssent({ people, now: () => now });
const { publish, start, decide } = officeOf(assent);
const on = (n) => (now = Date.parse(day(n)));

const inTwoDays = { after: "2d", clock: "elapsed" };
const money = (key) => ({ key, type: "money", currency: "EUR", label: key });
const slow = await publish(
  "start > copy > bob > cat > end",
  {
    copy: { to: [{ type: "users", users: ["dan"] }] },
    bob: { deadline: { due: inTwoDays }, fields: { salary: "hidden" } },
  },
  { title: "Slow", form: [money("salary"), money("bonus")] },
);
const quick = await publish("start > bob > end", {}, { title: "Quick", owners: { users: ["cat"] } });

const late = await start(slow, { salary: 9, bonus: 5 });
on(2);
const atCat = await start(slow);
const rejected = await start(quick);
on(3);
await decide("bob", atCat);
const fresh = await assent.as("dan").processInstance.startAndExecute({ flow: quick, businessKey: "k" });
on(4);
await decide("bob", rejected, { submitType: "REJECT" });
await assent.as("dan").processInstance.updateCCStatus({ id: late.id });

const names = { [late.id]: "late", [atCat.id]: "atCat", [rejected.id]: "rejected", [fresh.id]: "fresh" };
const lists = {
  todo: assent.as("bob").processTask.todoList,
  done: assent.as("bob").processTask.doneList,
  copied: assent.as("dan").processInstance.ccList,
  mine: assent.as("ann").processInstance.page,
  all: assent.as("admin").processInstance.all,
  owned: assent.as("olga").processInstance.all,
};

test.each([
  ["todo", {}, "fresh late"],
  ["todo", { sort: "oldest" }, "late fresh"],
  ["todo", { flow: quick }, "fresh"],
  ["todo", { flow: "unknown" }, ""],
  ["todo", { starter: "ANN" }, "late"],
  ["todo", { overdue: true }, "late"],
  ["todo", { step: "cat" }, ""],
  ["done", {}, "rejected atCat"],
  ["done", { state: "open" }, "atCat"],
  ["done", { from: day(4) }, "rejected"],
  ["done", { to: day(4), step: "bob" }, "atCat"],
  ["copied", { sort: "oldest" }, "late atCat"],
  ["copied", { unread: true }, "atCat"],
  ["copied", { unread: false, step: "bob" }, "late"],
  ["mine", { sort: "oldest" }, "late atCat rejected"],
  ["mine", { state: ["rejected", "withdrawn"] }, "rejected"],
  ["mine", { state: ["running", "rejected"], flow: quick }, "rejected"],
  ["mine", { starter: "dan" }, ""],
  ["all", {}, "fresh rejected atCat late"],
  ["all", { from: "2030-01-02T08:00:00+08:00", to: day(3) }, "rejected atCat"],
  ["all", { from: "2030-01-02", to: "2030-01-02" }, "rejected atCat"],
  ["all", { from: "2030-01-02", to: "2030-01-02", timeZone: "America/New_York" }, "fresh"],
  ["all", { dated: "ended", from: day(4) }, "rejected"],
  ["all", { overdue: true }, "late"],
  ["all", { step: "cat" }, "atCat"],
  ["all", { holder: "Bob" }, "fresh late"],
  ["all", { passed: "bob", flow: slow }, "atCat"],
  ["all", { businessKey: "k" }, "fresh"],
  ["owned", {}, "atCat late"],
  ["owned", { flow: quick }, ""],
])("%s with %j, a row at a time", async (list, filter, expected) => {
  const seen = [];
  let page = { nextCursor: null };
  do {
    page = await lists[list]({ ...filter, limit: 1, cursor: page.nextCursor });
    seen.push(...page.items.map((item) => names[item.instanceId ?? item.id]));
    expect(page).toMatchObject({ total: expected.split(" ").filter(Boolean).length, totalIsExact: true });
  } while (page.nextCursor);

  expect(seen.join(" ")).toBe(expected);
});

test.each([{ from: "2030-02-30" }, { to: "0000-01-01T00:00:00Z" }, { unread: true }, { q: "x".repeat(201) }])(
  "the to-do list refuses %j",
  async (filter) => {
    await expect(lists.todo(filter)).rejects.toMatchObject({ reason: "INVALID_INPUT" });
  },
);

test("a row's amount is the first that its reader may see", async () => {
  const [ofBob] = (await lists.todo({ flow: slow })).items;
  const [ofAnn] = (await lists.mine({ sort: "oldest" })).items;

  expect(ofBob.request.amount).toEqual({ field: money("bonus"), value: "5.00" });
  expect(ofAnn.amount).toEqual({ field: money("salary"), value: "9.00" });
});

test("a filter offers only the flows that the reader has met", async () => {
  const offered = async (username, list) =>
    (await assent.as(username).list.choices({ list })).map(({ title }) => title);

  expect(await offered("bob", "todo")).toEqual(["Quick", "Slow"]);
  expect(await offered("dan", "copied")).toEqual(["Slow"]);
  expect(await offered("cat", "all")).toEqual(["Quick"]);
  expect(await offered("admin", "all")).toEqual(["Quick", "Slow"]);
  expect(await offered("zed", "all")).toEqual([]);
});

test("a due time from a hidden field makes a request overdue only for those who may read it", async () => {
  const form = [{ key: "by", type: "dateTime", label: "By" }];
  const flow = await publish(
    "start > bob > end",
    { bob: { fields: { by: "hidden" } } },
    { form, due: { field: "by" } },
  );
  await start(flow, { by: day(5) });
  on(6);

  const totals = ["mine", "all", "owned"].map(async (list) => (await lists[list]({ flow, overdue: true })).total);

  expect(await Promise.all(totals)).toEqual([1, 1, 0]);
});

test("the holder of a task learns that a deadline from a hidden field has passed, but not the field's value", async () => {
  const form = [{ key: "by", type: "dateTime", label: "By" }];
  const bob = { fields: { by: "hidden" }, deadline: { due: { field: "by" } } };
  const flow = await publish("start > bob > end", { bob }, { form });
  await start(flow, { by: day(5) });
  await start(flow, { by: day(9) });

  const { items } = await lists.todo({ flow, overdue: true });

  expect(items).toHaveLength(1);
  expect(JSON.stringify(await lists.todo({ flow }))).not.toMatch(/2030-01-0[59]/);
});

test("what is overdue follows an edit of the field that a deadline is read from", async () => {
  const due = { field: "by" };
  const both = { approvers: [{ type: "users", users: ["bob", "cat"] }], mode: "all", fields: { by: "edit" } };
  const form = [{ key: "by", type: "dateTime", label: "By" }];
  const flow = await publish("start > bob > end", { bob: { ...both, deadline: { due } } }, { form, due });
  await decide("cat", await start(flow, { by: day(7) }), { form: { by: day(9) } });
  const totals = () =>
    Promise.all(["todo", "mine"].map(async (list) => (await lists[list]({ flow, overdue: true })).total));

  on(8);
  expect(await totals()).toEqual([0, 0]);
  now = Date.parse(day(9)) + 1;
  expect(await totals()).toEqual([1, 1]);
});
