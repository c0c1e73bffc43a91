import { afterEach, expect, test, vi } from "vitest";
import { scriptedService } from "../../../../tests/support/service";
import { HttpTransport } from "./http";
import { inTime } from "./transport";

afterEach(() => vi.useRealTimers());

const clientSecret = "open sesame+&";
const token = (n, rest) => ({ access_token: `token-number-${n}`, token_type: "Bearer", expires_in: 3600, ...rest });
const says = (status, body) => (response) => response.writeHead(status).end(JSON.stringify(body));

async function connected(script) {
  const service = await scriptedService(script);
  const auth = { type: "oauth2", tokenUrl: `${service.url}/token`, clientId: "assent", clientSecret, scope: "orders" };
  const transport = new HttpTransport({ baseUrl: service.url, headers: { "x-tenant": "one" }, auth });
  return {
    service,
    send: (timeoutMs = 30_000) => inTime(timeoutMs, undefined, (attempt) => transport.send({ path: "/x" }, attempt)),
    bearers: () => service.to("/x").map(({ headers }) => headers.authorization.at(-1)),
  };
}

test("many calls share one token, which is renewed shortly before it expires", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { service, send, bearers } = await connected({ "/token": [token(1), token(2)] });
  await Promise.all([send(), send(), send()]);
  vi.advanceTimersByTime(3_500_000);
  await send();
  vi.advanceTimersByTime(50_000);
  await send();

  expect(bearers()).toEqual(["1", "1", "1", "1", "2"]);
  const [{ headers, text }] = service.to("/token");
  expect(text).toBe("grant_type=client_credentials&scope=orders");
  expect(headers.authorization).toBe(`Basic ${btoa("assent:open%20sesame%2B%26")}`);
  expect(headers).not.toHaveProperty("x-tenant");
});

test("calls that all get a 401 share one new token, and each is sent once more", async () => {
  const onlyNew = (response, { headers }) => response.writeHead(headers.authorization.endsWith("2") ? 200 : 401).end();
  const { service, send } = await connected({ "/token": [token(1), token(2)], "/x": Array(6).fill(onlyNew) });
  expect(await Promise.all([send(), send(), send()])).toMatchObject(Array(3).fill({ outcome: "applied" }));
  expect([service.to("/token").length, service.to("/x").length]).toEqual([2, 6]);
});

test("a second 401 is a fault in the set-up, and its echo of the token is masked", async () => {
  const { send, bearers } = await connected({
    "/token": [token(1), token(2)],
    "/x": [401, says(401, "No token-number-2")],
  });
  expect(await send()).toMatchObject({ outcome: "unsent", status: 401, blocked: true, message: "No [secret]" });
  expect(bearers()).toEqual(["1", "2"]);
});

test("a server that wants the secret in the body gets it there from then on", async () => {
  const { service, send } = await connected({ "/token": [400, token(1), token(2)], "/x": [401] });
  expect(await send()).toMatchObject({ outcome: "applied" });
  const secrets = service.to("/token").map(({ text }) => new URLSearchParams(text).get("client_secret"));
  expect(secrets).toEqual([null, clientSecret, clientSecret]);
});

test.each([
  [
    says(401, { error: "invalid_client", error_description: `Not ${clientSecret}` }),
    { problem: "TOKEN_REFUSED", message: "HTTP 401 invalid_client", blocked: true },
  ],
  [says(200, token(1, { access_token: "a\r\nb" })), { problem: "TOKEN_REFUSED", message: "HTTP 200", blocked: true }],
  [(response) => response.writeHead(307, { location: "/x" }).end(), { problem: "TOKEN_REFUSED", message: "HTTP 307" }],
  [503, { problem: "TOKEN_UNAVAILABLE", message: "HTTP 503" }],
  [(response) => response.destroy(), { problem: "TOKEN_UNAVAILABLE" }],
])("with no token, nothing is sent (%#)", async (answer, reply) => {
  const { send, bearers } = await connected({ "/token": [answer, answer] });
  expect(await send()).toMatchObject({ outcome: "unsent", ...reply });
  expect(bearers()).toEqual([]);
});

test("a call that times out while it waits for the token had no effect, and is not sent late", async () => {
  const held = [];
  const { send, bearers } = await connected({ "/token": [(response) => held.push(response)] });
  expect(await send(1)).toEqual({ outcome: "unsent", problem: "TIMEOUT" });
  await expect.poll(() => held, { timeout: 30_000 }).toHaveLength(1);
  held[0].end(JSON.stringify(token(1)));
  await send();
  expect(bearers()).toEqual(["1"]);
});
