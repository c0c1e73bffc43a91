import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { staff } from "../../../../tests/support/company";
import { freshDatabase } from "../../../../tests/support/database";
import { officeOf, people } from "../../../../tests/support/office";
import { served } from "../../../../tests/support/served";
import { watchedPool } from "../../../../tests/support/watched-pool";
import { transact } from "../../../runtime/transaction/unit-of-work";
import { publishChange } from "./publish";
import { subscriptionsOf } from "./subscriptions";
import { topics } from "./topics";

// Two processes on one database: people act on one, and watch on the other.
const adminKey = "a-key-for-tests-that-is-long-enough";
const databaseUrl = await freshDatabase();
const acting = await testAssent({ databaseUrl, people: [...people, ...staff("leaver")] });
const { pool, during } = watchedPool(databaseUrl);
const watching = await testAssent({ databaseUrl, pool, adminKey, demo: true });
const origin = await served(watching);
const { publish, start, decide } = officeOf(acting);
const flow = await publish("start > bob > copy > cat > end", { copy: { to: [{ type: "users", users: ["dan"] }] } });

const withKey = (username) => ({ authorization: `Bearer ${adminKey}`, "assent-act-as": username });
const eventually = (read) => expect.poll(read, { timeout: 10_000 });
const listener = "FROM pg_stat_activity WHERE query = 'LISTEN assent' AND datname = current_database()";

/** Opens the subscription over HTTP, and gathers what it says. */
async function watch(headers) {
  const { body } = await fetch(`${origin}/api/trpc/live.changes`, { headers });
  const line = { text: "", ended: false };
  const events = Readable.fromWeb(body).setEncoding("utf8");
  onTestFinished(() => events.destroy());
  events.on("data", (text) => Object.assign(line, { text: line.text + text }));
  events.on("end", () => Object.assign(line, { ended: true }));
  const heard = () => [...line.text.matchAll(/"topics":(\[.*?\])/g)].flatMap(([, some]) => JSON.parse(some));
  return Object.assign(line, { heard });
}

/** What each person's subscription says of `work`. Connections keep no order between them, so each gets its own `mark`. */
async function heardOf(usernames, work, mark = "incidents") {
  const lines = await Promise.all(usernames.map((username) => watch(withKey(username))));
  const sendMark = () => transact(acting.runtime, async (unit) => publishChange(unit, mark, usernames));
  async function upToMark() {
    await eventually(() => lines.every((line) => line.heard().includes(mark))).toBe(true);
    const heard = lines.map((line) => [...new Set(line.heard())].filter((topic) => topic !== mark));
    for (const line of lines) line.text = "";
    return heard;
  }
  // A subscription begins with every topic, and news of earlier work may follow.
  await upToMark();
  await sendMark().then(upToMark);

  await work();
  const heard = await sendMark().then(upToMark);
  return Object.fromEntries(usernames.map((username, n) => [username, heard[n].sort().join(" ")]));
}

test("a subscription begins with every topic, and does so again after the database was out of earshot", async () => {
  const line = await watch(withKey("zed"));
  await eventually(line.heard).toEqual([...topics, ...topics]);

  await acting.runtime.pool.query(`SELECT pg_terminate_backend(pid) ${listener}`);

  await eventually(line.heard).toEqual([...topics, ...topics, ...topics]);
});

test("each person hears of their own work alone", async () => {
  const request = await start(flow);

  expect(await heardOf(["ann", "bob", "cat", "dan", "olga", "zed"], () => decide("bob", request))).toEqual({
    ann: "requests",
    bob: "requests todo",
    cat: "requests todo",
    dan: "copies notices requests",
    olga: "",
    zed: "",
  });
  expect(await watching.as("cat").live.counts()).toMatchObject({ todo: 1, unread: 0, incidents: 0 });
  expect(await watching.as("dan").live.counts()).toMatchObject({ todo: 0, unread: 1, incidents: 0 });

  const read = () => acting.as("dan").processInstance.updateCCStatus({ id: request.id });
  expect(await heardOf(["ann", "dan"], read)).toEqual({ ann: "", dan: "copies" });
  const remove = () => acting.as("admin").processInstance.remove({ id: request.id, cascade: true, reason: "A test" });
  expect(await heardOf(["cat", "zed"], remove)).toEqual({ cat: "copies requests todo", zed: "" });
});

test("an incident reaches the flow's owners", async () => {
  const stuck = await publish("start > nobody > end", { nobody: { approvers: [{ type: "manager", level: 2 }] } });

  expect(await heardOf(["olga", "zed"], () => start(stuck), "copies")).toEqual({ olga: "incidents notices", zed: "" });
  const counts = ["olga", "admin", "ann"].map(
    async (username) => (await watching.as(username).live.counts()).incidents,
  );
  expect(await Promise.all(counts)).toEqual([1, 1, 0]);
});

test("nobody hears of an action that is rolled back", async () => {
  const failing = () =>
    acting.transaction(async ({ as }) => {
      await as("ann").processInstance.startAndExecute({ flow });
      throw new Error("Changed my mind");
    });

  expect(await heardOf(["bob"], () => expect(failing()).rejects.toThrow("Changed my mind"))).toEqual({ bob: "" });
});

test("news for more people than one notification holds reaches the first and the last", async () => {
  const crowd = ["ann", ...Array.from({ length: 3_000 }, (_, n) => `某人${n}`), "zed"];
  const tellAll = () => transact(acting.runtime, async (unit) => publishChange(unit, "todo", crowd));

  expect(await heardOf(["ann", "zed"], tellAll)).toEqual({ ann: "todo", zed: "todo" });
});

test("2,000 waiting subscriptions open no transaction, and share one connection with the worker", async () => {
  const streams = Array.from({ length: 2_000 }, () => subscriptionsOf(watching.runtime).watch({ username: "bob" }));
  let waiting = [];

  const sent = await during(async () => {
    await Promise.all(streams.map((stream) => stream.next()));
    waiting = streams.map((stream) => stream.next());
    await start(flow);
    await Promise.all(waiting);
  });
  watching.worker.start();
  await watching.worker.stop();

  expect(sent).not.toContain("BEGIN");
  expect((await pool.query(`SELECT pid ${listener}`)).rows).toHaveLength(1);
});

test("a subscription ends when its person is deactivated or its session is gone, and not otherwise", async () => {
  async function signIn(username) {
    const headers = { "content-type": "application/json" };
    const reply = await fetch(`${origin}/api/auth/demo/sign-in`, {
      method: "POST",
      headers,
      body: JSON.stringify({ username }),
    });
    return { cookie: reply.headers.get("set-cookie").split(";")[0] };
  }
  const [gone, kept] = [await signIn("ann"), await signIn("ann")];
  const lines = await Promise.all([withKey("leaver"), gone, kept].map((headers) => watch(headers)));
  await eventually(() => lines.every((line) => line.heard().length > 0)).toBe(true);

  await fetch(`${origin}/api/auth/sign-out`, {
    method: "POST",
    headers: { ...gone, "content-type": "application/json" },
    body: "{}",
  });
  await acting.as("admin").directory.import({ users: [{ username: "leaver", name: "Leaver", active: false }] });

  await eventually(() => lines.map(({ ended }) => ended)).toEqual([true, true, false]);
  expect(lines.map(({ text }) => text.includes("NOT_SIGNED_IN"))).toEqual([true, true, false]);
});

test("without a credential there is no subscription", async () => {
  const line = await watch({});

  await eventually(() => line.ended).toBe(true);
  expect(line.text).toContain("NOT_SIGNED_IN");
  expect(line.heard()).toEqual([]);
});

test("a process that is stopping ends its subscriptions", async () => {
  const line = await watch(withKey("zed"));
  await eventually(line.heard).toEqual(topics);

  await subscriptionsOf(watching.runtime).close();

  await eventually(() => line.ended).toBe(true);
});

test("a person's oldest subscription ends when they open their 101st, and nobody else's does", async () => {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const ended = [];
  async function open(username, name) {
    const changes = subscriptionsOf(acting.runtime).watch({ username }, closing.signal);
    await changes.next();
    void (async () => {
      for await (const _ of changes);
      ended.push(name);
    })();
  }

  await open("bob", "bob's");
  for (let n = 0; n < 100; n++) await open("ann", n);
  expect(ended).toEqual([]);
  await open("ann", 100);

  await eventually(() => ended).toEqual([0]);
});
