import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { command, startSaga } from "../../../tests/support/saga";
import { scriptedService } from "../../../tests/support/service";

const name = "service";
const headers = { Authorization: "Bearer open-sesame" };
const assent = await testAssent({ people: [{ username: "ann", name: "Ann" }] });
const { connection } = assent.as("admin");

test("secret headers are sent, and are in no reply and no table", async () => {
  const echo = (response, call) => response.end(JSON.stringify(call.headers));
  const { assent, admin, service, work, trace } = await startSaga([command("a")], { script: { "/a": [echo] } });
  const saved = await admin.connection.save({ name, baseUrl: service.url, headers, idempotencyKey: "k" });
  const detail = await work();

  expect(service.received[0].headers.authorization).toBe(headers.Authorization);
  expect(await admin.connection.list()).toEqual([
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
