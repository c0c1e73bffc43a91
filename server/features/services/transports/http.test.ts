import { describe, expect, test } from "vitest";
import { listenOnLoopback } from "../../../../examples/loopback";
import { scriptedService } from "../../../../tests/support/service";
import { untrustedServer } from "../../../../tests/support/untrusted-server";
import { maxReplyBytes } from "../output";
import { HttpTransport } from "./http";
import { inTime } from "./transport";

const send = (baseUrl, { headers = {}, ...call } = {}) =>
  inTime(30_000, undefined, (attempt) =>
    new HttpTransport({ baseUrl, headers }).send({ path: "/x", body: "{}", key: "k", ...call }, attempt),
  );

async function replyTo(status, { body = "", replyHeaders, ...options } = {}) {
  const service = await scriptedService({ "/x": [(response) => response.writeHead(status, replyHeaders).end(body)] });
  const reply = await send(service.url, options);
  expect(service.paths()).toEqual(["/x"]);
  return reply;
}

describe("a reply's class", () => {
  test.each([
    [200, { outcome: "applied" }],
    [204, { outcome: "applied", output: null }],
    [429, { outcome: "unsent" }],
    ...[408, 409, 500, 503].map((status) => [status, { outcome: "unknown" }]),
    ...[400, 402, 422].map((status) => [status, { outcome: "refused" }]),
    ...[401, 403, 404, 405, 410, 413, 415].map((status) => [status, { outcome: "unsent", blocked: true }]),
  ])("%i is %j", async (status, reply) => {
    expect(await replyTo(status)).toMatchObject({ ...reply, status });
  });

  test("a step may override it", async () => {
    expect(await replyTo(409, { refusedOn: [409] })).toMatchObject({ outcome: "refused" });
    expect(await replyTo(422, { retryOn: [422] })).toMatchObject({ outcome: "unknown" });
  });

  test.each(["idempotent-replayed", "assent-refused"])("a 403 with %s is the service's own refusal", async (header) => {
    expect(await replyTo(403, { replyHeaders: { [header]: "true" } })).toMatchObject({ outcome: "refused" });
  });

  test.each([
    [200, { "idempotent-replayed": "true" }, "", "replayed"],
    [200, { "idempotent-replayed": "true", "assent-replay-age-ms": "3600000" }, "", "replayed"],
    [200, { "idempotent-replayed": "true", "assent-replay-age-ms": "0" }, "", undefined],
    [410, { "idempotent-replayed": "true" }, "", "undone"],
    [400, {}, '{"error":{"type":"idempotency_error"}}', "mismatch"],
    [422, {}, '{"title":"Idempotency-Key is already used"}', "mismatch"],
    [422, {}, "Out of stock", undefined],
  ])("%i with %j and the body %j shows the repeat %s", async (status, replyHeaders, body, repeat) => {
    expect((await replyTo(status, { replyHeaders, body })).repeat).toBe(repeat);
  });

  test("nothing is sent when the certificate is not trusted, or the service does not speak TLS", async () => {
    const blocked = { outcome: "unsent", problem: "TLS_FAILED", blocked: true };
    expect(await send(await untrustedServer())).toEqual({ ...blocked, message: "DEPTH_ZERO_SELF_SIGNED_CERT" });
    expect(await send((await scriptedService()).url.replace("http", "https"))).toMatchObject(blocked);
  });

  test("a redirect is not followed", async () => {
    const reply = await replyTo(307, { replyHeaders: { location: "/elsewhere" } });
    expect(reply).toMatchObject({ outcome: "unknown", problem: "REDIRECTED" });
  });

  test("any success is an acceptance when the service replies later", async () => {
    expect(await replyTo(202, { body: "Accepted", replyToken: "token" })).toMatchObject({
      outcome: "accepted",
    });
  });

  test("a refused connection had no effect, and a reset one may have", async () => {
    // This one listens first, or it might be given the port that the other has just closed.
    const resetting = await scriptedService({ "/x": [(response) => response.destroy()] });
    const closed = await listenOnLoopback(() => {});
    await closed.close();

    expect(await send(closed.url)).toEqual({ outcome: "unsent", problem: "UNREACHABLE", message: "ECONNREFUSED" });
    expect(await send(resetting.url)).toMatchObject({ outcome: "unknown", problem: "BROKEN_OFF" });
  });

  test("Retry-After is read as seconds or as a date", async () => {
    const waitAfter = async (value) => (await replyTo(503, { replyHeaders: { "retry-after": value } })).retryAfterMs;
    expect(await waitAfter("120")).toBe(120_000);
    expect(await waitAfter(new Date(Date.now() + 7_200_000).toUTCString())).toBeGreaterThan(3_600_000);
    expect(await waitAfter("soon")).toBeUndefined();
  });
});

describe("a reply's body", () => {
  test.each([
    ['{"a\\u0000":"b\\u0000\\ud800 😀"}', { "a\uFFFD": "b\uFFFD\uFFFD 😀" }],
    [
      '[9007199254740993, "12345678901234567890", 1e999, -1.5]',
      ["9007199254740993", "12345678901234567890", "1e999", -1.5],
    ],
    ["\uFEFF[1]", [1]],
  ])("%s is kept as %j", async (body, output) => {
    expect(await replyTo(200, { body })).toMatchObject({ outcome: "applied", output });
  });

  test.each([
    ["ISO-8859-1", Buffer.from('"Müller"', "latin1"), "Müller"],
    ['"windows-1252"', Buffer.from("228022", "hex"), "€"],
    ["GBK", Buffer.from("22d6d0cec422", "hex"), "中文"],
    ["utf-16", Buffer.from('\uFEFF"中文"', "utf16le").swap16(), "中文"],
    ["no-such-charset", '"plain"', "plain"],
  ])("one in the charset %s is decoded", async (charset, body, text) => {
    const replyHeaders = { "content-type": `application/json; charset=${charset}` };
    expect((await replyTo(200, { body, replyHeaders })).output).toBe(text);
    expect((await replyTo(422, { body, replyHeaders })).message).toBe(text);
  });

  test.each([
    ["is not JSON", "OK"],
    ["is not the UTF-8 that it should be", Buffer.from('"Müller"', "latin1")],
    ["is cut short", `"${'\\"'.repeat(200_000)}`],
    ["is nested too deeply", "[".repeat(100_000) + "]".repeat(100_000)],
  ])("one that %s has applied, with no output", async (_, body) => {
    expect(await replyTo(200, { body })).toMatchObject({
      outcome: "applied",
      output: null,
      problem: "REPLY_UNREADABLE",
    });
  });

  test("one that never ends is read only up to the cap", async () => {
    const service = await scriptedService({ "/x": [(response) => response.write(" ".repeat(maxReplyBytes + 1))] });
    expect(await send(service.url)).toMatchObject({ outcome: "applied", problem: "REPLY_TOO_LARGE" });
  });

  test("an echo of a secret header is masked", async () => {
    const headers = { authorization: "Bearer open-sesame" };
    expect((await replyTo(401, { headers, body: "Bad key open-sesame\0" })).message).toBe("Bad key [secret]\uFFFD");
    expect((await replyTo(200, { headers, body: '["Bearer open-sesame"]' })).output).toEqual(["[secret]"]);
  });
});

test("a call is sent with its method, and with no body if it has none", async () => {
  const service = await scriptedService({ "/x": [(response) => response.end(JSON.stringify(response.req.method))] });
  expect(await send(service.url, { method: "DELETE", body: undefined })).toMatchObject({ output: "DELETE" });
  expect(service.received[0].text).toBe("");
  expect(service.received[0].headers).not.toHaveProperty("content-type");
});

describe("a step's path", () => {
  test.each([
    ["/订单 1?q=a b#part", "/%E8%AE%A2%E5%8D%95%201?q=a%20b"],
    ["/a%2Fb?next=https%3A%2F%2Fx%2F..", "/a%2Fb?next=https%3A%2F%2Fx%2F.."],
  ])("%s is sent as %s", async (path, sent) => {
    const service = await scriptedService();
    await send(service.url, { path });
    expect(service.paths()).toEqual([sent]);
  });

  test.each(["/api", "/api/"])("is added to the base URL's own path %s", async (base) => {
    const service = await scriptedService();
    await send(service.url + base, { path: "/orders?x=1" });
    expect(service.paths()).toEqual(["/api/orders?x=1"]);
  });

  test.each(["2", "/../admin", "/%2e%2e/admin", "/..\\admin", "/.\t./admin", "/..%2Fadmin", "/..;/admin"])(
    "%j would leave the base URL, so nothing is sent",
    async (path) => {
      const service = await scriptedService();
      expect(await send(`${service.url}/api`, { path })).toMatchObject({ outcome: "unsent", problem: "BAD_PATH" });
      expect(service.received).toEqual([]);
    },
  );
});
