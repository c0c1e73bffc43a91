import { describe, expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { officeOf, people } from "../../../../tests/support/office";

const assent = await testAssent({ people: [...people, { username: "wang", name: "王小明" }] });
const { publish, start, decide } = officeOf(assent);
const text = (key) => ({ key, type: "text", label: key });

/** The lists of this person in which the text finds anything. */
async function listsWith(username, q, flow) {
  const { processTask, processInstance } = assent.as(username);
  const { todoList: todo, doneList: done } = processTask;
  const lists = { todo, done, mine: processInstance.page, copied: processInstance.ccList, all: processInstance.all };
  const found = [];
  for (const [name, list] of Object.entries(lists)) if ((await list({ q, flow })).total > 0) found.push(name);
  return found;
}

describe("what a request is found by", async () => {
  const form = [
    text("why"),
    { key: "cost", type: "money", currency: "USD", label: "Cost" },
    { key: "by", type: "choice", label: "By", options: [{ value: "r", label: "Railway" }] },
    { key: "with", type: "person", label: "With" },
    { key: "stops", type: "table", label: "Stops", columns: [text("town")] },
  ];
  const flow = await publish(
    "start > bob > end",
    {},
    { name: "travel", title: "差旅 Trip", form, otherValues: "keep" },
  );
  const { id, number: called } = await assent.as("wang").processInstance.startAndExecute({
    flow,
    businessKey: "INV-77",
    form: {
      why: "去北京拜访客户",
      cost: 1200,
      by: "r",
      with: "cat",
      stops: [{ town: "Zürich" }],
      extra: { a: "loose TRA-9000" },
    },
  });
  const number = called.replace("TRA-", "");
  const other = await start(await publish("start > bob > end", {}, { form }), { why: `京都 travel ${number}` });
  const found = async (q) => (await assent.as("bob").processTask.todoList({ q })).items.map((each) => each.instanceId);

  test.each([
    ...[
      `#${id}`,
      `#${number}`,
      `tra-${number}`,
      "INV-77",
      "trip",
      "差旅",
      "wang",
      "王",
      "小明",
      "王小明",
      "户",
      "北京",
      "拜访客户",
    ],
    ...["1,200.00", "rail", "cedar", "zurich", "loose", "北京 rail wang"],
  ])("%s", async (q) => {
    expect(await found(q)).toEqual([id]);
  });

  test.each(["京北", "北京 nowhere", "120", "#999", "'&|!(", "%", "_"])("but not %s", async (q) => {
    expect(await found(q)).toEqual([]);
  });

  test("an amount is found with or without its trailing zeros", async () => {
    const { id } = await start(flow, { cost: 899.4 });
    expect(await Promise.all(["899.4", "899.40", "899.04"].map(found))).toEqual([[id], [id], []]);
    await assent.as("ann").processInstance.withdraw({ id });
  });

  test("a bare number is also looked for in the text, and a blank search is none", async () => {
    expect(await found(number)).toEqual([other.id, id]);
    expect(await found(" ")).toEqual([other.id, id]);
  });

  test("a request's number is told from text that looks like one", async () => {
    expect(await found("TRA-9000")).toEqual([id]);
    expect(await found(other.number.replace(/.*-/, "TRA-"))).toEqual([]);
  });

  test("a stranger finds it by nothing", async () => {
    expect(await listsWith("zed", `#${id}`)).toEqual([]);
    expect(await listsWith("zed", "北京")).toEqual([]);
  });
});

describe("field rights", () => {
  const form = [text("open"), text("secret"), { key: "echo", type: "computed", label: "Echo", value: "form.secret" }];
  const hides = { fields: { secret: "hidden" } };

  test("a hidden value finds a request only for those who may read it, from when they may", async () => {
    const nodes = { bob: hides, copy: { ...hides, to: [{ type: "users", users: ["dan"] }] } };
    const flow = await publish("start > bob > copy > cat > again > end", { ...nodes, again: {} }, { form });
    const request = await start(flow, { open: "plain", secret: "marker 机密" });
    expect(await listsWith("bob", "plain", flow)).toEqual(["todo"]);
    const atCat = await decide("bob", request);

    for (const q of ["marker", "m", "密", "plain marker"]) {
      for (const username of ["bob", "dan", "olga"]) expect(await listsWith(username, q, flow)).toEqual([]);
      expect(await listsWith("ann", q, flow)).toEqual(["mine"]);
      expect(await listsWith("cat", q, flow)).toEqual(["todo"]);
      expect(await listsWith("admin", q, flow)).toEqual(["all"]);
    }
    expect(await listsWith("dan", "plain", flow)).toEqual(["copied"]);
    expect(await listsWith("olga", "plain", flow)).toEqual(["all"]);

    await decide("cat", atCat);
    expect(await listsWith("bob", "marker", flow)).toEqual(["todo", "done"]);
  });

  test("what an approver enters stays hidden from the starter, and an edit replaces the old words", async () => {
    const nodes = { start: hides, bob: { fields: { secret: "edit", open: "edit" } } };
    const flow = await publish("start > bob > cat > end", nodes, { form: form.slice(0, 2) });

    await decide("bob", await start(flow, { open: "before" }), { form: { open: "after", secret: "marker" } });

    expect(await listsWith("ann", "marker", flow)).toEqual([]);
    expect(await listsWith("cat", "marker", flow)).toEqual(["todo"]);
    expect(await listsWith("ann", "before", flow)).toEqual([]);
    expect(await listsWith("ann", "after", flow)).toEqual(["mine"]);
  });

  test("a migration that drops the hiding step shows its people nothing new", async () => {
    const flow = await publish("start > bob > cat > end", { bob: hides }, { form });
    const { id } = await decide("bob", await start(flow, { secret: "marker" }));
    await publish("start > cat > end", {}, { form, name: flow });

    await assent.as("admin").processInstance.migrate({ id, reason: "Simpler" });

    expect((await assent.as("bob").processInstance.detail({ id })).form).toEqual({});
    expect(await listsWith("bob", "marker", flow)).toEqual([]);
    expect(await listsWith("cat", "marker", flow)).toEqual(["todo"]);
  });
});

test("an approval that edits nothing leaves the search text alone", async () => {
  const flow = await publish("start > bob > cat > end", { bob: { fields: { a: "hidden" } } }, { form: [text("a")] });
  const request = await start(flow, { a: "word" });
  const version = async () =>
    (await assent.runtime.pool.query("SELECT xmin FROM request_text WHERE instance_id = $1", [request.id])).rows;
  const before = await version();

  await decide("cat", await decide("bob", request));

  expect(before).toHaveLength(1);
  expect(await version()).toEqual(before);
});

test("a form with more words than the index takes is still accepted, and found by its first", async () => {
  const form = [{ key: "rows", type: "table", label: "Rows", columns: [text("a")] }];
  const word = (n) => String.fromCodePoint(0x20000 + (n % 400), 0x20000 + Math.floor(n / 400));
  const rows = Array.from({ length: 40 }, (_, row) => ({
    a: Array.from({ length: 3_500 }, (_, n) => word(row * 3_500 + n)).join(" "),
  }));
  const flow = await publish("start > bob > end", {}, { form });

  await start(flow, { rows });

  expect(await listsWith("bob", word(7), flow)).toEqual(["todo"]);
});
