import { once } from "node:events";
import { afterAll, expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { officeOf, people } from "../../../tests/support/office";
import { withConnection, withDatabaseName } from "../../db/postgres/connection";
import { listen } from "../../host/process/http-server";
import { holdMetricsPort } from "../../host/process/metrics-port";
import { freePort } from "../../machine/free-port";
import { routes } from "../http/routes";
import { createLog } from "../log";

const lines = [];
const log = createLog("debug", { write: (line) => lines.push(JSON.parse(line)) });
const adminKey = "k".repeat(32);
const broken = { run: () => Promise.reject(new Error("out of order")) };
const databaseUrl = await freshDatabase();
const assent = await testAssent({ databaseUrl, people, log, adminKey, config: { interceptors: { broken } } });
const office = officeOf(assent);

const http = await listen({ HOST: "127.0.0.1", PORT: 0 });
http.open(routes({ ...assent, screens: async (_, response) => void response.writeHead(404).end() }));
const closers = [http.drain];
afterAll(() => Promise.all(closers.map((close) => close())));
const lifetime = {
  async hold(open, close) {
    const opened = await open();
    closers.push(() => close(opened));
    return opened;
  },
};
const ASSENT_METRICS_PORT = await freePort();
await holdMetricsPort({ ASSENT_METRICS_PORT }, lifetime, assent.runtime, http.server);

const get = (path, init) => fetch(`http://127.0.0.1:${http.server.address().port}${path}`, init);
const inside = (path) => fetch(`http://127.0.0.1:${ASSENT_METRICS_PORT}${path}`);
const scrape = async () => (await inside("/metrics")).text();
const asAnn = { authorization: `Bearer ${adminKey}`, "assent-act-as": "ann", "content-type": "application/json" };
const post = (path, input) => get(path, { method: "POST", headers: asAnn, body: JSON.stringify(input) });
const starting = "/api/trpc/processInstance.startAndExecute";
const linesOf = (response) => lines.filter(({ reqId }) => reqId === response.headers.get("x-request-id"));

test("a defect's cause is found in the log by the id in its answer", async () => {
  const flow = await office.publish("start > bob > end", {}, { interceptors: { before: ["broken"] } });

  const response = await post(starting, { flow });

  await expect
    .poll(() => linesOf(response))
    .toMatchObject([
      { level: "error", path: "processInstance.startAndExecute", err: { message: "out of order" } },
      { level: "debug", method: "POST", path: starting, status: 500, ms: expect.any(Number) },
    ]);
});

test("a proxy's id is kept if it is plain, and a query is never logged", async () => {
  const kept = await get("/inbox?search=salary", { headers: { "x-request-id": "edge-41" } });
  const replaced = await get("/inbox", { headers: { "x-request-id": 'a", "level": "fatal' } });

  expect(kept.headers.get("x-request-id")).toBe("edge-41");
  expect(replaced.headers.get("x-request-id")).toMatch(/^[\da-f-]{36}$/);
  await expect.poll(() => linesOf(kept)).toMatchObject([{ path: "/inbox", status: 404 }]);
  expect(JSON.stringify(lines)).not.toContain("salary");
});

test("metrics count calls and open work, and only on their own port", async () => {
  const pause = { type: "timer", until: { after: "2h" } };
  await post(starting, { flow: await office.publish("start > pause > end", { pause }) });
  await office.start(
    await office.publish("start > nobody > end", { nobody: { approvers: [{ type: "manager", level: 9 }] } }),
  );

  const text = await scrape();

  expect(text).toContain('assent_http_duration_seconds_count{route="processInstance.startAndExecute",status="200"} 1');
  expect(text).toContain('assent_open_requests{state="running"} 2');
  expect(text).toContain('assent_open_incidents{reason="NO_APPROVER"} 1');
  expect(text).toContain('assent_jobs{kind="timer",phase="scheduled"} 1');
  expect(text).toContain("assent_database_up 1");
  for (const path of ["/metrics", "/api/metrics"]) expect((await get(path, { headers: asAnn })).status).toBe(404);
});

test("a job that is overdue shows by how much", async () => {
  await assent.runtime.pool.query(
    "INSERT INTO job (kind, payload, run_at) VALUES ('mail', '{}', now() - interval '1h')",
  );

  expect(await scrape()).toMatch(/assent_job_delay_seconds\{kind="mail"\} 36\d\d/);
});

test("made-up paths make no new series, and subscriptions are not timed", async () => {
  const watching = new AbortController();
  const arrived = once(http.server, "request");
  const stream = await get("/api/trpc/live.changes", { headers: asAnn, signal: watching.signal });
  expect(stream.status).toBe(200);
  const closed = once((await arrived)[1], "close");
  watching.abort();
  await closed;
  for (const path of ["/zork", "/api/trpc/zork", "/api/trpc/zork,zork", "/wf/zork"]) await get(path);

  const text = await scrape();

  expect(text).toContain('route="unknown"');
  expect(text).not.toMatch(/zork|live\.changes/);
});

test("without its database, a process is live and not ready, and reports no stale figure", async () => {
  const name = new URL(databaseUrl).pathname.slice(1);
  await withConnection(withDatabaseName(databaseUrl, "postgres"), async (client) => {
    await client.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await client.query("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1", [name]);
  });

  for (const ask of [get, inside]) {
    expect((await ask("/api/live")).status).toBe(200);
    expect((await ask("/api/health")).status).toBe(503);
  }
  const text = await scrape();
  expect(text).toContain("assent_database_up 0");
  expect(text).not.toContain("assent_open_requests{");
});
