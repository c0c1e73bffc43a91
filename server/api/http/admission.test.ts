import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../host/process/http-server";

const never = 600_000;
const large = 100_000;

/** A server that answers nothing until the test does. */
async function serverWith(capacity) {
  const { server, open } = await listen({ HOST: "127.0.0.1", PORT: 0 });
  const served = new Map();
  open((sent, response) => served.set(sent.resume().url, response), { turnMs: never, waitMs: never, ...capacity });
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();

  /** Resolves once the server has seen the request. `bytes` are announced, and only the first is sent. */
  async function send(path, { bytes, headers = bytes && { "content-length": bytes } } = {}) {
    const call = request({ host: "127.0.0.1", port, path, method: headers ? "POST" : "GET", headers });
    const reply = new Promise((resolve) => call.once("response", resolve).on("error", resolve));
    if (headers) call.write("x");
    else call.end();
    const [, response] = await once(server, "request");
    return { call, reply, closed: new Promise((resolve) => response.once("close", resolve)) };
  }

  const finish = (path) => once(served.get(path).end(), "close");
  return { port, send, finish, served: () => [...served.keys()] };
}

const shed = { statusCode: 503, headers: { "retry-after": "2" } };

test("requests take turns in order, and those that find no place are shed", async () => {
  const { send, finish, served } = await serverWith({ turns: 1, places: 3 });
  for (const path of ["/a", "/b", "/c"]) await send(path);

  expect(await (await send("/d")).reply).toMatchObject(shed);
  expect(served()).toEqual(["/a"]);

  await finish("/a");
  await send("/e");
  for (const path of ["/b", "/c"]) await finish(path);
  expect(served()).toEqual(["/a", "/b", "/c", "/e"]);
});

test("health checks and subscriptions need no place, unless they bring a large body", async () => {
  const { send, served } = await serverWith({ places: 0 });

  await send("/api/health");
  await send("/api/trpc/live.changes?input=");

  expect(served()).toEqual(["/api/health", "/api/trpc/live.changes?input="]);
  expect(await (await send("/api/live")).reply).toMatchObject({ statusCode: 200 });
  expect(await (await send("/api/trpc/live.changes", { bytes: large })).reply).toMatchObject(shed);
});

test("a browser that is shed tries again by itself", async () => {
  const { send } = await serverWith({ places: 0 });

  const { reply } = await send("/todo", { headers: { accept: "text/html" } });

  expect(await reply).toMatchObject({ statusCode: 503, headers: { refresh: "2", "content-type": "text/plain" } });
});

test("one that has waited too long is shed, and never served", async () => {
  const { send, finish, served } = await serverWith({ turns: 1, waitMs: 20 });
  await send("/a");

  expect(await (await send("/b")).reply).toMatchObject(shed);
  await finish("/a");

  expect(served()).toEqual(["/a"]);
});

test("a slow one passes its turn on", async () => {
  const { send, served } = await serverWith({ turns: 1, turnMs: 20 });

  await send("/slow");
  await send("/next");

  await expect.poll(served, { timeout: 20_000 }).toEqual(["/slow", "/next"]);
});

test("large bodies, and those of unknown length, wait for memory while small ones pass", async () => {
  const { send, finish, served } = await serverWith({ bodyBytes: 2.5 * large });
  for (const path of ["/a", "/b", "/c"]) await send(path, { bytes: large });
  await send("/chunked", { headers: { "transfer-encoding": "chunked" } });
  await send("/small", { bytes: 100 });
  expect(served()).toEqual(["/a", "/b", "/small"]);

  await finish("/a");

  expect(served()).toEqual(["/a", "/b", "/small", "/c"]);
});

test("a large body that stops arriving is cut off, and its memory goes to the next", async () => {
  const { send, served } = await serverWith({ bodyBytes: large, stallMs: 20, turnMs: 20 });

  const stalled = await send("/stalled", { bytes: large });
  await send("/next", { bytes: large });

  expect(await stalled.reply).toMatchObject({ code: "ECONNRESET" });
  await expect.poll(served, { timeout: 20_000 }).toEqual(["/stalled", "/next"]);
});

test("hanging up gives back a place in the queue at once, but not a turn whose work goes on", async () => {
  const { send, served } = await serverWith({ turns: 1, places: 2 });
  for (const { call, closed } of [await send("/begun"), await send("/waiting")].reverse()) {
    call.destroy();
    await closed;
  }

  await send("/next");

  expect(await (await send("/last")).reply).toMatchObject(shed);
  expect(served()).toEqual(["/begun"]);
});

test("requests sent back to back on a connection that then drops give their places back", async () => {
  const { port, served } = await serverWith({ places: 2, turnMs: 1 });
  async function sendPair() {
    const pair = ["a", "b"].map((name) => `GET /${name}${served().length} HTTP/1.1\r\nHost: assent\r\n\r\n`);
    await once(connect(port, "127.0.0.1").end(pair.join("")).resume(), "close");
    return served().filter((path) => path.startsWith("/b")).length;
  }

  await expect.poll(sendPair, { timeout: 20_000 }).toBeGreaterThan(2);
});

test("callers take turns, and none takes them all", async () => {
  const { send, finish, served } = await serverWith({ turns: 4 });
  const by = (authorization) => ({ headers: { authorization, "content-length": 1 } });
  for (const path of ["/a1", "/a2", "/a3", "/a4"]) await send(path, by("a"));
  for (const path of ["/b1", "/b2", "/b3"]) await send(path, by("b"));
  await send("/c1", by("c"));
  expect(served()).toEqual(["/a1", "/a2", "/b1", "/b2"]);

  for (const path of ["/a1", "/a2"]) await finish(path);

  expect(served().slice(4)).toEqual(["/a3", "/c1"]);
});

test("when every place is taken, the caller with the most waiting makes room for another", async () => {
  const { send, served } = await serverWith({ places: 4 });
  const by = (authorization) => ({ headers: { authorization, "content-length": 1 } });
  const greedy = [];
  for (const path of ["/a1", "/a2", "/a3", "/a4"]) greedy.push(await send(path, by("a")));

  await send("/b1", by("b"));

  expect(await greedy[3].reply).toMatchObject(shed);
  expect(served()).toEqual(["/a1", "/b1"]);
});
