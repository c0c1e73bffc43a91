import { expect, test } from "vitest";
import { approval, command, startSaga } from "../../../tests/support/saga";
import { signal } from "../../../tests/support/signal";
import { concurrencyLimits } from "../../host/features";
import { claim } from "../../runtime/jobs/queue";
import { transact } from "../../runtime/transaction/unit-of-work";
import { deliverCall } from "./deliver";

// The traps that need a service with real tables are in examples/shop.

const reason = "Checked with the service";
const silence = () => {};
const times = (count, answer) => Array(count).fill(answer);
const keysOf = (calls) => new Set(calls.map(({ key }) => key));
const outcomes = ({ attempts }) => attempts.map(({ outcome }) => outcome);
const callJobs = ({ assent }) => assent.runtime.db.job.findMany({ where: { kind: "call" } });
const expireLeases = ({ assent }) => assent.runtime.pool.query("UPDATE job SET run_at = '2000-01-01' WHERE leased");

/** Does what a worker does until it dies: it claims and calls, and saves nothing. */
async function callAndDie(saga) {
  const { runtime } = saga.assent;
  const [job] = await transact(runtime, ({ pg }) =>
    claim(pg, { kinds: ["call"], limits: concurrencyLimits, limit: 1, leaseMs: 60_000 }),
  );
  await deliverCall(runtime, { ...job, signal: new AbortController().signal });
  await expireLeases(saga);
}

/** An answer that waits until the test lets it go. */
function held(body = {}) {
  const [arrived, released] = [signal(), signal()];
  const answer = async (response) => {
    arrived.fire();
    response.writeHead((await released) ?? 200).end(JSON.stringify(body));
  };
  return { answer, arrived, release: released.fire };
}

test("steps that succeeded are undone in reverse when the next fails, each ending before the next begins", async () => {
  const undos = { "/c/undo": held(), "/b/undo": held(), "/a/undo": held() };
  const script = {
    "/d": [422],
    ...Object.fromEntries(Object.entries(undos).map(([path, { answer }]) => [path, [answer]])),
  };
  const { assent, service, work } = await startSaga(
    [..."abcd"].map((id) => command(id)),
    { script },
  );
  const working = work(1);

  for (const [path, { arrived, release }] of Object.entries(undos)) {
    await arrived;
    expect(await callJobs({ assent })).toHaveLength(1);
    expect(service.paths().at(-1)).toBe(path);
    release();
  }

  expect((await working).state).toBe("failed");
  expect(service.paths()).toEqual(["/a", "/b", "/c", "/d", ...Object.keys(undos)]);
});

test("a command that times out is retried with its key, and is undone too when it is given up", async () => {
  const steps = [command("a"), command("b", { timeoutMs: 300, retry: { giveUpAfter: 2 } })];
  const { service, work } = await startSaga(steps, { script: { "/b": [silence, silence] } });

  expect((await work()).state).toBe("failed");

  expect(service.paths().slice(0, 4)).toEqual(["/a", "/b", "/b", "/b/undo"]);
  expect(service.paths().at(-1)).toBe("/a/undo");
  const [undo] = service.to("/b/undo");
  expect(keysOf(service.to("/b"))).toEqual(new Set([undo.headers["assent-undoes"]]));
  expect(undo.key).not.toBe(undo.headers["assent-undoes"]);
  expect(JSON.parse(undo.text)).toMatchObject({ output: null, cause: { reason: "failed", node: "b" } });
});

test("when the server dies during a call, the request resumes unaided with the same key", async () => {
  const saga = await startSaga([command("a")]);
  await callAndDie(saga);

  expect((await saga.work()).state).toBe("completed");

  expect(saga.service.paths()).toEqual(["/a", "/a"]);
  expect(keysOf(saga.service.received).size).toBe(1);
  expect(outcomes((await saga.trace())[0])).toEqual(["lost", "applied"]);
});

test.each([
  ["a command", { retry: { giveUpAfter: 1 } }],
  ["a pivot", { pivot: true }],
])("an expired token at %s is an incident, and a retry sends the same key", async (_, settings) => {
  const saga = await startSaga([command("a", settings)], { script: { "/a": [401, 404] } });

  for (const detail of ["HTTP 401", "HTTP 404"]) {
    await saga.assent.worker.runDue();
    const { state, incidents } = await saga.work(0);
    expect([state, incidents]).toMatchObject(["running", [{ reason: "CALL_BLOCKED", detail }]]);
    expect(await saga.admin.incident.retry({ ids: [incidents[0].id], reason })).toMatchObject([
      { outcome: "retrying" },
    ]);
  }
  await saga.assent.worker.runDue();

  expect(await saga.work(0)).toMatchObject({ state: "completed", incidents: [] });
  expect([saga.service.received.length, keysOf(saga.service.received).size]).toEqual([3, 1]);
});

test("an undo that is turned away is an incident, which ends by itself once the connection is corrected", async () => {
  const saga = await startSaga([command("a"), command("b")], { script: { "/b": [422], "/a/undo": [401] } });
  await saga.assent.worker.runDue();
  expect((await saga.work(0)).incidents).toMatchObject([{ node: "a", reason: "UNDO_BLOCKED" }]);

  await saga.admin.connection.save({ name: "service", baseUrl: saga.service.url, headers: { authorization: "new" } });
  await saga.assent.worker.runDue();

  expect(await saga.work(0)).toMatchObject({ state: "failed", incidents: [] });
});

test.each([
  ["an attempt that may have applied", (response) => response.destroy(), ["/a/undo"]],
  ["one that had no effect", 429, []],
])("a call that is given up over a 401 after %s is undone only if it may have applied", async (_, first, undos) => {
  const { admin, service, work } = await startSaga([command("a")], { script: { "/a": [first, 401] } });
  await admin.incident.giveUp({ ids: [(await work(2)).incidents[0].id], reason });

  expect((await work()).state).toBe("failed");
  expect(service.paths()).toEqual(["/a", "/a", ...undos]);
});

test("the service's own no after a lost reply is a refusal, which is not undone", async () => {
  const { service, work } = await startSaga([command("a")], { script: { "/a": [500, 422] } });

  expect((await work()).state).toBe("failed");
  expect(service.paths()).toEqual(["/a", "/a"]);
});

test("a plain OK has applied, and holds up only a request that reads its output", async () => {
  const ok = (response) => response.end("OK");
  const steps = [command("a"), command("b"), command("c", { input: { id: "steps.b.id" } })];
  const { admin, service, work } = await startSaga(steps, { script: { "/a": [ok], "/b": [ok] } });

  const { incidents } = await work();
  expect(incidents).toMatchObject([{ node: "b", reason: "OUTPUT_UNREADABLE" }]);
  await admin.incident.settleByHand({ ids: [incidents[0].id], output: { id: 7 }, reason });

  expect((await work()).state).toBe("completed");
  expect(service.paths()).toEqual(["/a", "/b", "/c"]);
  expect(service.to("/c")[0].text).toBe('{"id":7}');
});

test("when a lease runs out under a living worker, both call and only one result counts", async () => {
  const [old, current] = [held({ by: "old" }), held({ by: "current" })];
  const saga = await startSaga([command("a")], { script: { "/a": [old.answer, current.answer] } });
  const oldRun = saga.work(1);
  await old.arrived;
  await expireLeases(saga);
  const currentRun = saga.work(1);
  await current.arrived;

  old.release();
  expect((await oldRun).state).toBe("running");
  current.release();
  expect((await currentRun).state).toBe("completed");

  expect(await saga.trace()).toMatchObject([{ output: { by: "current" } }]);
});

test("a step that kills its worker every time uses up its attempts", async () => {
  const saga = await startSaga([command("a", { retry: { giveUpAfter: 2 } })]);
  await callAndDie(saga);
  await callAndDie(saga);

  expect((await saga.work()).state).toBe("failed");
  expect(saga.service.paths()).toEqual(["/a", "/a", "/a/undo"]);
});

test("such a step with no cap backs off after five deaths in a row", async () => {
  const saga = await startSaga([command("a", { retry: { firstDelayMs: 60_000 } })]);
  for (let deaths = 0; deaths < 5; deaths++) await callAndDie(saga);

  await saga.assent.worker.runDue();

  expect(saga.service.received).toHaveLength(5);
  expect(await saga.trace()).toMatchObject([
    { attempts: times(5, { outcome: "lost" }), nextAttemptAt: expect.any(String) },
  ]);
  expect((await saga.work()).state).toBe("completed");
});

test("a retry keeps its key, and a resubmission gets a new one, with one undo for each visit", async () => {
  const { assent, admin, service, work } = await startSaga([command("a"), approval("check")], {
    script: { "/a": [503] },
  });
  const taskId = async () => (await work()).openTasks[0].id;
  await admin.processTask.execute({ taskId: await taskId(), submitType: "ROLLBACK_TO_OPERATOR", comment: "Fix it" });
  await assent.as("ann").processTask.execute({ taskId: await taskId(), submitType: "RE_APPLY" });
  await admin.processTask.execute({ taskId: await taskId(), submitType: "REJECT", comment: "No" });
  await work();

  expect(service.paths()).toEqual(["/a", "/a", "/a/undo", "/a", "/a/undo"]);
  const [first, retry, second] = service.to("/a").map(({ key }) => key);
  expect(retry).toBe(first);
  expect(service.to("/a/undo").map(({ headers }) => headers["assent-undoes"])).toEqual([first, second]);
  expect(keysOf(service.received).size).toBe(4);
});

test("two installations never share a key", async () => {
  const sagas = [await startSaga([command("a")]), await startSaga([command("a")])];
  // Test databases are copies of one template. Requests from release 0.1.0 can have the same id in both.
  const { pool } = sagas[1].assent.runtime;
  await pool.query("UPDATE installation SET id = gen_random_uuid()");
  await pool.query("UPDATE process_instance SET id = $1", [sagas[0].id]);
  await pool.query("UPDATE job SET key = replace(key, $1, $2)", [sagas[1].id, sagas[0].id]);
  for (const saga of sagas) await saga.assent.worker.runDue();

  expect(keysOf(sagas.flatMap(({ service }) => service.received)).size).toBe(2);
});

test("data that changes between attempts does not change the body", async () => {
  const steps = [command("a", { input: { name: "starter.name" } })];
  const { admin, service, work } = await startSaga(steps, { script: { "/a": [503] } });
  await work(1);
  await admin.directory.import({ users: [{ username: "ann", name: "Renamed" }] });
  await work();

  expect(service.received.map(({ text }) => text)).toEqual(times(2, '{"name":"ann"}'));
});

test("an operator's retry has a new key only if the old call surely had no effect", async () => {
  const steps = [
    command("point", { pivot: true }),
    command("a", { retry: { firstDelayMs: 3_600_000, maxDelayMs: 3_600_000 } }),
  ];
  const { assent, admin, service, work, advance, id } = await startSaga(steps, { script: { "/a": [422, 500] } });

  const [refused] = (await work()).incidents;
  await admin.incident.retry({ ids: [refused.id], reason });
  await work(1);
  advance(16);
  await assent.runtime.pool.query("UPDATE job SET run_at = '2000-01-01' WHERE kind = 'timer'");
  await assent.worker.runDue();
  const [overdue] = (await admin.processInstance.detail({ id })).incidents;
  expect(service.to("/a")).toHaveLength(2);
  await admin.incident.retry({ ids: [overdue.id], reason });
  await assent.worker.runDue();

  expect([refused.reason, overdue.reason]).toEqual(["CALL_REFUSED", "CALL_OVERDUE"]);
  const [first, second, third] = service.to("/a").map(({ key }) => key);
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});

test("before retries outlast the receiver's memory of keys, an incident lets someone reconcile and end them", async () => {
  const steps = [command("a", { retry: { incidentAfter: "12h" } }), command("b", { input: { id: "steps.a.id" } })];
  const { admin, service, work, advance } = await startSaga(steps, { script: { "/a": times(20, 504) } });
  advance(11 * 60);
  expect((await work(2)).incidents).toEqual([]);
  advance(61);
  const [incident] = (await work(2)).incidents;

  await admin.incident.settleByHand({ ids: [incident.id], output: { id: 7 }, reason });

  expect((await work()).state).toBe("completed");
  expect(service.paths()).toEqual([...times(4, "/a"), "/b"]);
  expect(service.to("/b")[0].text).toBe('{"id":7}');
});

test("a failing service is not stormed: waits double up to their cap, and Retry-After lengthens them", async () => {
  const busy = (response) => response.writeHead(429, { "retry-after": "36000" }).end();
  const retry = { firstDelayMs: 600_000, maxDelayMs: 3_000_000 };
  const saga = await startSaga([command("a", { retry })], { script: { "/a": [...times(5, 503), busy] } });

  for (const [least, most] of [
    [5, 10],
    [10, 20],
    [20, 40],
    [25, 50],
    [25, 50],
    [600, 600],
  ]) {
    const before = Date.now();
    await saga.work(1);
    const [{ runAt }] = await callJobs(saga);
    expect(runAt.getTime()).toBeGreaterThanOrEqual(before + least * 60_000);
    expect(runAt.getTime()).toBeLessThanOrEqual(Date.now() + most * 60_000);
  }
  expect(saga.service.received).toHaveLength(6);
});

test("an undo that fails for good is an incident, and the request is never called undone", async () => {
  const steps = [command("a"), command("b", { retry: { giveUpAfter: 1 } }), command("c")];
  const script = { "/c": [(response) => response.writeHead(402).end("Declined")], "/b/undo": [500, 500, 422] };
  const { admin, service, work } = await startSaga(steps, { script });

  const stuck = await work();
  expect(stuck).toMatchObject({ state: "compensating", incidents: [{ node: "b", reason: "UNDO_REFUSED" }] });
  expect(service.paths().slice(3)).toEqual(times(3, "/b/undo"));

  await admin.incident.retry({ ids: [stuck.incidents[0].id], reason });
  expect((await work()).state).toBe("failed");
  expect(keysOf(service.to("/b/undo")).size).toBe(1);
  expect(JSON.parse(service.to("/a/undo")[0].text).cause).toEqual({ reason: "failed", node: "c", message: "Declined" });
});

test("after the pivot, a withdrawal is refused and a failure undoes nothing", async () => {
  const steps = [command("a"), command("point", { pivot: true }), command("b")];
  const { assent, service, work, id } = await startSaga(steps, { script: { "/b": [422] } });

  expect(await work()).toMatchObject({ state: "running", incidents: [{ node: "b", reason: "CALL_REFUSED" }] });
  await expect(assent.as("ann").processInstance.withdraw({ id })).rejects.toMatchObject({ reason: "PAST_PIVOT" });
  await work();
  expect(service.paths()).toEqual(["/a", "/point", "/b"]);
});

test("a withdrawal while branches call starts nothing new, lets the calls end, and then undoes them", async () => {
  const steps = [{ id: "fork", type: "fork" }, command("a"), command("b"), { id: "join", type: "join" }, command("c")];
  const edges = ["start>fork", "fork>a", "fork>b", "a>join", "b>join", "join>c", "c>end"].map((edge) => {
    const [from, to] = edge.split(">");
    return { from, to };
  });
  const [a, b] = [held({ id: 1 }), held()];
  const saga = await startSaga(steps, { flow: { edges }, script: { "/a": [a.answer], "/b": [b.answer] } });
  const calling = saga.work(1);
  await Promise.all([a.arrived, b.arrived]);

  await saga.assent.as("ann").processInstance.withdraw({ id: saga.id });
  expect((await saga.work()).state).toBe("compensating");
  expect(saga.service.received).toHaveLength(2);
  a.release();
  b.release(500);
  await calling;

  expect((await saga.work()).state).toBe("withdrawn");
  expect(saga.service.paths().slice(2)).toEqual(["/b/undo", "/a/undo"]);
  expect(saga.service.received.slice(2).map(({ text }) => JSON.parse(text).output)).toEqual([null, { id: 1 }]);
});

test.each([
  ["never tried", async () => {}, []],
  ["only turned away", (saga) => saga.work(1), ["/a"]],
  ["tried by a worker that died", callAndDie, ["/a", "/a/undo"]],
])("a call that is stopped, having been %s, is undone only if it may have applied", async (_, before, paths) => {
  const saga = await startSaga([command("a")], { script: { "/a": [429] } });
  await before(saga);
  await saga.assent.as("ann").processInstance.withdraw({ id: saga.id });

  expect((await saga.work()).state).toBe("withdrawn");
  expect(saga.service.paths()).toEqual(paths);
});

test("a duplicate or late report is recorded and ignored", async () => {
  const steps = [command("a", { replyWithin: "1h" }), command("b", { replyWithin: "1h" })];
  const { admin, service, work, trace } = await startSaga(steps);
  await work();
  const token = service.received[0].headers["assent-reply-token"];
  const report = (result) => admin.serviceCall.report({ token, result });

  expect(await report({ outcome: "applied", output: 1 })).toEqual({ heeded: true });
  await work();
  expect(await report({ outcome: "applied", output: 2 })).toEqual({ heeded: false });
  expect(await report({ outcome: "refused", message: "No" })).toEqual({ heeded: false });

  expect(await trace()).toMatchObject([
    { state: "applied", output: 1, reports: [{ heeded: true }, { heeded: false }] },
    { state: "accepted", reports: [] },
  ]);
});

test("no call is made for a transaction that rolls back, or while one is open", async () => {
  let open = [];
  const look = async (response) => {
    const busy = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state ^@ 'idle in'";
    open = [...open, (await assent.runtime.pool.query(busy)).rows];
    response.end();
  };
  const { assent, service, work } = await startSaga([command("a")], { script: { "/a": [look] } });
  const abandoned = assent.transaction(async ({ as }) => {
    await as("ann").processInstance.startAndExecute({ flow: "saga", form: {} });
    throw new Error("Changed my mind");
  });
  await expect(abandoned).rejects.toThrow("Changed my mind");

  await work();

  expect(service.paths()).toEqual(["/a"]);
  expect(open).toEqual([[]]);
});
