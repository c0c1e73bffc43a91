import { expect, test } from "vitest";
import { subscriptionsOf } from "../server/features/messaging/live/subscriptions";
import { testAssent } from "../tests/support/assent";
import { freshDatabase } from "../tests/support/database";
import { officeOf, people } from "../tests/support/office";
import { served } from "../tests/support/served";
import { changesOf, createClient, everyItem, feedOf, outcomeOf, reasonOf, refusalOf } from "./index";

const databaseUrl = await freshDatabase();
const assent = await testAssent({ databaseUrl, people: [...people, { username: "张三", name: "张三" }] });
const url = await served(assent);
const { publish, start, decide } = officeOf(assent);
const flow = await publish("start > bob > end");
const newKey = () => assent.as("admin").apiKey.create({ name: "App", scopes: ["read", "start", "events", "actAs"] });
const { key } = await newKey();
const client = createClient({ url, key });

test("acts as anyone, whatever their name is written in", async () => {
  expect(await client.as("张三").me.query()).toMatchObject({ username: "张三" });
  expect(await client.me.query()).toMatchObject({ username: "admin" });
});

test("starts one request when the reply is lost, and another for a second call", async () => {
  let sent = 0;
  async function losingTheFirst(...call) {
    const response = await fetch(...call);
    return ++sent > 1
      ? response
      : new Response(new ReadableStream({ pull: (stream) => stream.error(new Error("cut")) }));
  }
  const { startAndExecute } = createClient({ url, key, fetch: losingTheFirst }).as("cat").processInstance;

  const ids = [(await startAndExecute.mutate({ flow })).id, (await startAndExecute.mutate({ flow })).id];

  expect(sent).toBe(3);
  expect((await assent.as("cat").processInstance.page()).items.map(({ id }) => id)).toEqual(ids.reverse());
});

test("an idempotency key of the caller's own holds across calls", async () => {
  const send = () => client.as("ann").processInstance.startAndExecute.mutate({ flow, idempotencyKey: "order-1" });
  expect(await send()).toEqual(await send());
});

test("tells why a call was refused", async () => {
  const error = await client.processInstance.detail.query({ id: "999" }).catch((thrown) => thrown);

  expect(refusalOf(error)).toMatchObject({ reason: "REQUEST_NOT_FOUND", httpStatus: 404, message: error.message });
  expect(reasonOf(new Error("something else"))).toBeUndefined();
});

test("goes through every page of a list", async () => {
  const ids = [];
  for (let count = 0; count < 5; count++)
    ids.unshift((await assent.as("dan").processInstance.startAndExecute({ flow })).id);

  const found = [];
  for await (const { id } of everyItem(client.as("dan").processInstance.page, { limit: 2 })) found.push(id);

  expect(found).toEqual(ids);
});

test("waits for a request's outcome, or until told to stop", async () => {
  const request = await start(flow);
  const stop = new AbortController();
  const abandoned = outcomeOf(client, request.id, stop).catch((error) => error);
  const outcome = outcomeOf(client, request.id);
  await client.me.query();

  stop.abort();
  await decide("bob", request, { submitType: "REJECT" });

  expect(await outcome).toBe("rejected");
  expect(await abandoned).toBeInstanceOf(Error);
});

test("gets a rehearsal bit by bit", async () => {
  const { content } = await assent.as("admin").processDefine.getLastByName({ name: flow });
  const designer = await assent.as("admin").apiKey.create({ name: "CI", scopes: ["design", "read"] });

  const stages = [];
  const { rehearse } = createClient({ url, key: designer.key }).processDesign;
  for await (const { stage } of await rehearse.query({ content })) stages.push(stage);

  expect([stages[0], stages.at(-1)]).toEqual(["people", "done"]);
  expect(await client.processDesign.rehearse.query({ content }).catch(reasonOf)).toBe("SCOPE_MISSING");
});

test("follows the feed, and takes it up again from a cursor", async () => {
  async function cursorPast({ id }, cursor) {
    const seen = new Set();
    for await (const page of feedOf(client, { cursor })) {
      for (const { data } of page.events) seen.add(data.instanceId);
      if (seen.has(id)) return { cursor: page.cursor, seen };
    }
  }
  const { cursor } = await cursorPast(await start(flow));
  const next = await start(flow);

  expect((await cursorPast(next, cursor)).seen).toEqual(new Set([next.id]));
});

test("hears of changes until its key is revoked", async () => {
  const { id, key } = await newKey();
  const changes = changesOf(createClient({ url, key }).as("bob"));
  await changes.next();

  await start(flow);
  expect((await changes.next()).value.topics).toContain("todo");
  await assent.as("admin").apiKey.revoke({ id });

  const drain = async () => {
    for await (const _ of changes);
  };
  expect(await drain().catch(reasonOf)).toBe("NOT_SIGNED_IN");
  expect(await changesOf(createClient({ url, key })).next().catch(reasonOf)).toBe("UNKNOWN_KEY");
});

test("goes on hearing of changes when its process shuts down and another answers", async () => {
  const leaving = await testAssent({ databaseUrl });
  let origin = await served(leaving);
  const balancer = (to, init) => fetch(`${to}`.replace(url, origin), init);
  const changes = changesOf(createClient({ url, key, fetch: balancer }));
  const { value: everything } = await changes.next();

  origin = url;
  await subscriptionsOf(leaving.runtime).close();

  expect((await changes.next()).value).toEqual(everything);
  await changes.return();
});
