import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { holdersOf, officeOf, people, taskOf } from "../../../tests/support/office";

const assent = await testAssent({ people });
const { db } = assent.runtime;
const { publish, start, decide } = officeOf(assent);
const flow = await publish("start > bob > cat > end", {}, { cancelWithinDays: 5 });
const as = (username) => assent.as(username).processInstance;
const refusalOf = (call) =>
  call.then(
    () => "allowed",
    ({ reason }) => reason,
  );
const reason = "Asked for by phone";
await assent.as("admin").connection.save({ name: "erp", baseUrl: "http://127.0.0.1" });

test("a request is seen by its starter, its people, those copied, owners and administrators alone", async () => {
  const { id } = await as("ann").startAndExecute({ flow, copyTo: ["dan"] });

  const readers = ["ann", "bob", "dan", "olga", "admin", "cat", "zed"];
  const seen = await Promise.all(readers.map((username) => refusalOf(as(username).detail({ id }))));

  expect(seen).toEqual([...Array(5).fill("allowed"), "REQUEST_NOT_FOUND", "REQUEST_NOT_FOUND"]);
  expect(await refusalOf(as("zed").comment({ id, comment: "Hello" }))).toBe("REQUEST_NOT_FOUND");
  expect(await refusalOf(as("zed").createCCInstance({ id, users: ["zed"] }))).toBe("REQUEST_NOT_FOUND");
});

test("only an active person starts, and only a flow that is there and switched on", async () => {
  const off = await publish("start > bob > end");
  const { id } = await assent.as("admin").processDefine.getLastByName({ name: off });
  await assent.as("admin").processDefine.upAndDown({ id, enabled: false });

  expect(await as("ANN").startMany({ requests: [{ flow: off }, { flow }, { flow: "none" }] })).toMatchObject([
    { reason: "FLOW_DISABLED" },
    { request: { state: "running" } },
    { reason: "FLOW_NOT_FOUND" },
  ]);
  expect(await refusalOf(as("nobody").startMany({ requests: [{ flow }] }))).toBe("NOT_SIGNED_IN");
});

test("a request keeps the versions of its sub-processes that it started with", async () => {
  await publish("start > cat > end", {}, { name: "child" });
  const parent = await publish("start > bob > subprocess > end");
  const early = await start(parent);
  await publish("start > dan > end", {}, { name: "child" });
  const late = await start(parent);

  expect(holdersOf(await decide("bob", early))).toEqual(["cat"]);
  expect(holdersOf(await decide("bob", late))).toEqual(["dan"]);
});

test("my requests say who holds each, and `all` shows only what one administers", async () => {
  const dans = await publish("start > bob > end", {}, { owners: { users: ["dan"] } });
  const [first, second] = [await start(dans), await start(dans)];
  await as("ann").withdraw({ id: first.id });
  const ids = ({ items }) => items.map(({ id }) => id);

  const page = await as("ann").page({ flow: dans, limit: 1 });

  expect(page).toMatchObject({ total: 2, items: [{ id: second.id, holders: [{ people: [{ name: "Bob Birch" }] }] }] });
  expect(ids(await as("ann").page({ flow: dans, cursor: page.nextCursor }))).toEqual([first.id]);
  expect(ids(await as("dan").all())).toEqual([second.id, first.id]);
  expect(ids(await as("admin").all({ flow: dans, starter: "ANN", state: "withdrawn" }))).toEqual([first.id]);
  expect([ids(await as("zed").all()), ids(await as("zed").page())]).toEqual([[], []]);
});

test("a copy is listed as unread until it is marked", async () => {
  const { id } = await start(flow);
  await as("bob").createCCInstance({ id, users: ["olga"] });
  expect(await as("olga").ccList({ unread: true })).toMatchObject({ total: 1, items: [{ id, unread: true }] });

  await as("olga").updateCCStatus({ id });

  expect(await as("olga").ccList({ unread: true })).toMatchObject({ total: 0, items: [] });
  expect(await as("olga").ccList()).toMatchObject({ total: 1, items: [{ id, unread: false }] });
  expect(await refusalOf(as("bob").updateCCStatus({ id }))).toBe("NOT_COPIED");
});

test("a starter nudges, and asks to cancel once the request is completed", async () => {
  const request = await start(flow);
  const { id } = request;
  await as("ann").nudge({ id });
  await expect(as("ann").nudge({ id })).rejects.toMatchObject({ code: "TOO_MANY_REQUESTS" });
  await decide("cat", await decide("bob", request));

  expect(holdersOf(await as("ann").requestCancellation({ id }))).toContain("bob");
  expect(await db.processInstance.findUnique({ where: { id: BigInt(id) } })).toMatchObject({ endedAt: null });
});

test.each([
  ["suspend", ({ id }) => ({ id }), "suspended", []],
  ["terminate", ({ id }) => ({ id }), "terminated", []],
  ["move", ({ id }) => ({ id, targetNode: "cat" }), "running", ["cat"]],
  ["reassign", (request) => ({ target: taskOf("bob", request), to: ["dan"] }), "running", ["dan"]],
])("%s is for owners and administrators, and is logged", async (procedure, inputFor, state, holders) => {
  const request = await start(flow);
  const input = { ...inputFor(request), reason };
  expect(await refusalOf(as("bob")[procedure](input))).toBe("ACCESS_DENIED");
  expect(await refusalOf(as("zed")[procedure](input))).toBe("REQUEST_NOT_FOUND");
  expect(await refusalOf(as("olga")[procedure]({ ...input, reason: " " }))).toBe("INVALID_INPUT");

  const repaired = await as("olga")[procedure](input);

  expect([repaired.state, holdersOf(repaired)]).toEqual([state, holders]);
  const { items } = await assent.as("admin").audit.page({ subject: `request:${request.id}` });
  expect(items).toMatchObject([{ actor: "olga", action: `processInstance.${procedure}`, reason }]);
});

test("resuming brings a task back to the inbox", async () => {
  const { id } = await start(flow);
  const inbox = () => db.inboxItem.count({ where: { instanceId: BigInt(id) } });

  await as("admin").suspend({ id, reason });
  expect(await inbox()).toBe(0);
  await as("admin").resume({ id, reason });
  expect(await inbox()).toBe(1);
});

test("a request migrates to a version that it fits, and to no other", async () => {
  const name = await publish("start > bob > end");
  const request = await start(name);
  const { id } = request;
  await publish("start > bob > dan > end", {}, { name });
  await publish("start > cat > end", {}, { name });

  expect(await refusalOf(as("olga").migrate({ id, reason }))).toBe("MIGRATION_IMPOSSIBLE");
  expect(await refusalOf(as("olga").migrate({ id, version: 9, reason }))).toBe("FLOW_NOT_FOUND");
  expect((await as("ann").detail({ id })).flow.version).toBe(1);
  await as("olga").migrate({ id, version: 2, reason });
  await expect(as("olga").migrate({ id, version: 2, reason })).rejects.toThrow("on version 2 already");

  expect(holdersOf(await decide("bob", request))).toEqual(["dan"]);
});

test("an open request is removed only with cascade, and never while a call is under way", async () => {
  const { id } = await start(flow);
  const calling = await start(await publish("start > command > end"));

  expect(await refusalOf(as("olga").remove({ id, reason, cascade: true }))).toBe("ACCESS_DENIED");
  expect(await refusalOf(as("admin").remove({ id, reason }))).toBe("REQUEST_OPEN");
  expect(await refusalOf(as("admin").remove({ id: calling.id, reason, cascade: true }))).toBe("CALLS_OUTSTANDING");
  await as("admin").remove({ id, reason, cascade: true });

  expect(await refusalOf(as("admin").detail({ id }))).toBe("REQUEST_NOT_FOUND");
  expect((await assent.as("admin").audit.page({ subject: `request:${id}` })).total).toBe(1);
});

test("the check finds requests whose holder or rows are gone, and no others", async () => {
  const broken = {
    inbox: await start(flow),
    timer: await start(await publish("start > bob > end", { bob: { deadline: { due: { after: "1d" } } } })),
    call: await start(await publish("start > command > end")),
    incident: await as("zed").startAndExecute({ flow: await publish("start > boss > end") }),
    holder: await start(await publish("start > zed > end")),
  };
  expect(await as("admin").unheld()).toEqual([]);
  const of = (part) => ({ where: { instanceId: BigInt(broken[part].id) } });

  await db.inboxItem.deleteMany(of("inbox"));
  await db.job.deleteMany(of("timer"));
  await db.job.deleteMany({ where: { ...of("call").where, kind: "call" } });
  await db.incident.deleteMany(of("incident"));
  await db.$executeRaw`UPDATE person SET active = false WHERE username = 'zed'`;

  expect(await as("admin").unheld()).toMatchObject(
    Object.entries(broken).map(([part, { id }]) => ({ id, missing: [part] })),
  );
});
