import { expect, test } from "vitest";
import { listenOnLoopback } from "../../../examples/loopback";
import { testAssent } from "../../../tests/support/assent";
import { selfSigned } from "../../../tests/support/certificate";
import { command, startSaga } from "../../../tests/support/saga";
import { scratchFolder } from "../../../tests/support/scratch";
import { scriptedService } from "../../../tests/support/service";
import { untrustedServer } from "../../../tests/support/untrusted-server";

const name = "service";
const headers = { Authorization: "Bearer open-sesame" };
const oauth = (url) => ({ type: "oauth2", tokenUrl: `${url}/token`, clientId: "assent", clientSecret: "open-sesame" });
const assent = await testAssent({ people: [{ username: "ann", name: "Ann" }] });
const { connection } = assent.as("admin");

test("secret headers are sent, and are in no reply and no table", async () => {
  const echo = (response, call) => response.end(JSON.stringify(call.headers));
  const { assent, admin, service, work, trace } = await startSaga([command("a")], { script: { "/a": [echo] } });
  const saved = await admin.connection.save({ name, baseUrl: service.url, headers, idempotencyKey: "k" });
  const detail = await work();

  expect(service.received[0].headers.authorization).toBe(headers.Authorization);
  expect(await admin.connection.list()).toMatchObject([
    {
      name,
      baseUrl: service.url,
      headerNames: ["Authorization"],
      concurrency: 20,
      honoursKeys: true,
      usedBy: ["Saga"],
    },
  ]);
  const { rows } = await assent.runtime.pool.query("SELECT schema_to_xml('public', true, false, '')");
  const everything = JSON.stringify([saved, detail, await trace(), rows]);
  expect(everything).toContain("sealed_headers");
  expect(everything).not.toContain("open-sesame");
});

test("secret headers stay when the path changes, and never follow to another origin", async () => {
  const { admin, service, work } = await startSaga([command("a")], { script: { "/v2/a": [503] } });
  const other = await scriptedService();
  await admin.connection.save({ name, baseUrl: service.url, headers });
  await admin.connection.save({ name, baseUrl: `${service.url}/v2` });
  await work(1);
  const moved = { name, baseUrl: other.url };
  await expect(admin.connection.save(moved)).rejects.toMatchObject({ reason: "CONNECTION_HEADERS_NEEDED" });
  expect(await admin.connection.save({ ...moved, headers: {} })).toMatchObject({ headerNames: [] });
  await work(1);

  const sent = [...service.received, ...other.received].map((call) => [call.path, call.headers.authorization]);
  expect(sent).toEqual([
    ["/v2/a", headers.Authorization],
    ["/a", undefined],
  ]);
});

test("a client secret is used, is stored nowhere in the clear, and never follows an edit to another origin", async () => {
  const script = { "/token": Array(2).fill({ access_token: "the-token" }) };
  const { assent, admin, service, work } = await startSaga([command("a"), command("b")], { script });
  const other = await scriptedService();
  const { clientSecret: _, ...shown } = oauth(service.url);
  const save = (rest) => admin.connection.save({ name, baseUrl: service.url, ...rest });
  const needed = { reason: "CONNECTION_SECRET_NEEDED" };
  await expect(save({ auth: shown })).rejects.toMatchObject(needed);
  expect((await save({ auth: oauth(service.url), idempotencyKey: "k" })).auth).toEqual(shown);

  for (const edit of [
    { baseUrl: other.url },
    { baseUrl: other.url, auth: shown },
    { auth: { ...shown, tokenUrl: `${other.url}/token` } },
    { auth: { type: "basic", username: "assent" } },
  ]) {
    await expect(save(edit)).rejects.toMatchObject(needed);
  }
  await save({ auth: { ...shown, scope: "orders" } });
  await work();

  expect(service.paths()).toEqual(["/token", "/a", "/b"]);
  const sent = service.received.map((call) => call.headers.authorization);
  expect(sent).toEqual([`Basic ${btoa("assent:open-sesame")}`, "Bearer the-token", "Bearer the-token"]);
  const { rows } = await assent.runtime.pool.query("SELECT schema_to_xml('public', true, false, '')");
  expect(JSON.stringify([rows, await admin.connection.list()])).not.toMatch(/open-sesame|the-token/);
});

test("a secret from a stale tab does not go to the origin that a colleague has set since", async () => {
  const was = { baseUrl: "http://127.0.0.1:1" };
  await connection.save({ name: "stale", baseUrl: "http://127.0.0.1:2" });
  const edit = connection.save({ name: "stale", ...was, was, headers });
  await expect(edit).rejects.toMatchObject({ reason: "CHANGED_MEANWHILE" });
});

test("a test of a connection only reads, and names the cause of a failure", async () => {
  const tried = async (settings) => {
    await connection.save({ name: "tried", auth: null, ca: null, ...settings });
    return connection.test({ name: "tried" });
  };
  const methods = [];
  const says = (status, headers) => (response) => {
    methods.push(response.req.method);
    response.writeHead(status, headers).end("a body that is nobody's business");
  };
  const answers = [says(404), says(401), says(503), says(301, { location: "https://127.0.0.1/" })];
  const service = await scriptedService({ "/api": answers, "/token": [401, 401] });
  const certificate = selfSigned(scratchFolder());
  const secure = await untrustedServer(certificate);
  const closed = await listenOnLoopback(() => {});
  await closed.close();
  const basic = { baseUrl: `${service.url}/api`, auth: { type: "basic", username: "ann", password: "pä:ss" } };

  for (const [settings, result] of [
    [basic, { ok: true, status: 404 }],
    [basic, { ok: false, problem: "LOGIN_REFUSED", status: 401, detail: undefined }],
    [basic, { problem: "SERVICE_FAILING" }],
    [basic, { problem: "REDIRECTED" }],
    [{ ...basic, auth: oauth(service.url) }, { problem: "TOKEN_REFUSED" }],
    [{ baseUrl: closed.url }, { problem: "UNREACHABLE", detail: "ECONNREFUSED" }],
    [{ baseUrl: secure }, { problem: "TLS_FAILED", detail: "DEPTH_ZERO_SELF_SIGNED_CERT" }],
    [{ baseUrl: secure, ca: certificate.cert }, { ok: true }],
  ]) {
    expect(await tried(settings)).toMatchObject(result);
  }
  expect(new Set(methods)).toEqual(new Set(["GET"]));
  expect(service.received[0].headers.authorization).toBe(`Basic ${Buffer.from("ann:pä:ss").toString("base64")}`);
  const withKey = tried({ baseUrl: secure, ca: certificate.cert + certificate.key });
  await expect(withKey).rejects.toMatchObject({ reason: "INVALID_INPUT" });
});

test.each([
  ["NO_CONNECTION", "DELETE FROM connection"],
  ["SECRETS_UNREADABLE", "UPDATE connection SET sealed_headers = 'sealed with another secret'"],
])("a call waits with %s, and goes out as soon as the connection is saved", async (problem, damage) => {
  const steps = [command("a", { retry: { firstDelayMs: 300_000 } })];
  const { assent, admin, service, work, trace } = await startSaga(steps);
  await assent.runtime.pool.query(damage);
  await work(1);
  expect(await trace()).toMatchObject([{ state: "calling", attempts: [{ outcome: "unsent", problem }] }]);

  await admin.connection.save({ name, baseUrl: service.url, headers });
  await assent.worker.runDue();
  expect(service.paths()).toEqual(["/a"]);
});

test("a connection cannot be removed under a call, or twice", async () => {
  const { admin, work } = await startSaga([command("a")]);
  await expect(admin.connection.remove({ name })).rejects.toMatchObject({ reason: "CONNECTION_IN_USE" });
  expect((await work()).state).toBe("completed");

  await admin.connection.remove({ name, evenIfUsed: true });
  await expect(admin.connection.remove({ name })).rejects.toMatchObject({ reason: "CONNECTION_NOT_FOUND" });
});

test.each([
  { baseUrl: "not a URL" },
  { baseUrl: "ftp://127.0.0.1" },
  { baseUrl: "http://user:open-sesame@127.0.0.1" },
  { baseUrl: "http://127.0.0.1/?key=open-sesame" },
  { headers: { "x-key": "open-sesame\r\nx-other: 1" } },
  { headers: { "bad name": "open-sesame" } },
  { headers: { "Idempotency-Key": "open-sesame" } },
  { concurrency: 0 },
  { baseUrl: "amqp://user:open-sesame@127.0.0.1" },
  { baseUrl: "kafka://127.0.0.1" },
  { baseUrl: "amqp://127.0.0.1", auth: oauth("http://127.0.0.1") },
  { auth: oauth("http://user:open-sesame@127.0.0.1") },
  { auth: oauth("http://127.0.0.1"), headers },
  { ca: "open-sesame" },
])("saving %j is refused, without repeating a secret", async (fault) => {
  const error = await connection.save({ name, baseUrl: "http://127.0.0.1", ...fault }).catch((error) => error);
  expect(error.reason).toBe("INVALID_INPUT");
  expect(JSON.stringify([error.message, error.details])).not.toContain("open-sesame");
});

test("only administrators see or change connections", async () => {
  const { list, save, remove } = assent.as("ann").connection;
  for (const call of [list, () => save({ name, baseUrl: "http://127.0.0.1" }), () => remove({ name })]) {
    await expect(call()).rejects.toMatchObject({ reason: "ACCESS_DENIED" });
  }
});
