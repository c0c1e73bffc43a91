import { describe, expect, onTestFinished, test } from "vitest";
import { createAssent } from "../../server/host/assent";
import { testAssent } from "../support/assent";
import { freshDatabase } from "../support/database";
import { holdersOf, officeOf, people, taskOf } from "../support/office";
import { failoverPair, restorePoint, setClockBack } from "../support/rewind";
import { command } from "../support/saga";
import { scriptedService } from "../support/service";
import { sketch } from "../support/sketch";

const form = [{ key: "amount", type: "number", label: "Amount" }];
const pay = (rest) => ({ pay: command("pay", { input: { amount: "form.amount" }, ...rest }) });

async function open(databaseUrl) {
  const assent = await testAssent({ databaseUrl, people, poolSize: 5 });
  // As in a starting process, the worker notes which database it runs on.
  await assent.worker.runDue();
  return { assent, admin: assent.as("admin"), databaseUrl, ...officeOf(assent) };
}

/** An office with one flow and a service. `restorer` notes a moment, and gives a way to open copies from it. */
async function office(paths, nodes) {
  const first = await open(await freshDatabase());
  const service = await scriptedService();
  await first.admin.connection.save({ name: "service", baseUrl: service.url });
  const flow = await first.publish(paths, nodes, { form });
  async function restorer() {
    const restore = await restorePoint(first.databaseUrl);
    return async () => open(await restore());
  }
  return { first, flow, service, restorer };
}

describe("a request that is started after a restore", () => {
  test("has no lost request's idempotency key or reply token", async () => {
    const { first, flow, service, restorer } = await office("start > pay > end", pay({ replyWithin: "1h" }));
    const restore = await restorer();
    await first.start(flow, { amount: 5 });
    await first.assent.worker.runDue();

    const restored = await restore();
    const { id } = await restored.start(flow, { amount: 7_000 });
    await restored.assent.worker.runDue();

    const [lost, made] = service.received;
    expect(made.key).not.toBe(lost.key);
    const report = { token: lost.headers["assent-reply-token"], result: { outcome: "applied" } };
    expect(await restored.admin.serviceCall.report(report)).toEqual({ heeded: false });
    expect(await restored.admin.processInstance.detail({ id })).toMatchObject({ state: "running" });
  });

  test("is not approved by a tab that shows a lost request", async () => {
    const { first, flow, restorer } = await office("start > bob > end");
    const restore = await restorer();
    const lost = await first.start(flow, { amount: 5 });

    const restored = await restore();
    await restored.start(flow, { amount: 90_000 });

    await expect(restored.decide("bob", lost, { revision: 0 })).rejects.toMatchObject({ reason: "REQUEST_NOT_FOUND" });
  });
});

describe("a request that a restore has set back", () => {
  test("takes no task id, incident id or revision from its lost future", async () => {
    const nobody = { approvers: [{ type: "role", role: "nobody" }] };
    const paths = "start > bob > fork > cat > join > end; fork > dan > join";
    const { first, flow, restorer } = await office(paths, { bob: { fields: { amount: "edit" } }, dan: nobody });
    const request = await first.start(flow, { amount: 1 });
    const restore = await restorer();
    async function edit({ decide, admin }, amount) {
      await decide("bob", request, { form: { amount } });
      return admin.processInstance.detail({ id: request.id });
    }
    const lost = await edit(first, 5);

    const restored = await restore();
    const now = await edit(restored, 90_000);

    await expect(restored.decide("cat", lost)).rejects.toThrow(/already closed|no such task/);
    await expect(restored.decide("cat", now, { revision: lost.revision })).rejects.toMatchObject({
      reason: "FORM_CHANGED",
    });
    expect(now.incidents).toHaveLength(1);
    expect(now.incidents[0].id).not.toBe(lost.incidents[0].id);
  });

  test("repeats the key of a lost call however it gets there, but takes no report for that call", async () => {
    const { first, flow, service, restorer } = await office("start > bob > pay > end", pay({ replyWithin: "1h" }));
    const request = await first.start(flow, { amount: 5 });
    const restore = await restorer();
    await first.decide("bob", request);
    await first.assent.worker.runDue();

    const restored = await restore();
    const { incidents } = await restored.admin.processInstance.detail({ id: request.id });
    await restored.admin.incident.reconcile({
      ids: incidents.map(({ id }) => id),
      afresh: [],
      reason: "The payment stands",
    });
    const adding = { taskId: taskOf("bob", request), users: ["cat"], position: "before" };
    await restored.decide(
      "bob",
      await restored.decide("cat", await restored.assent.as("bob").processTask.addSign(adding)),
    );
    await restored.assent.worker.runDue();

    const [lost, made] = service.received;
    expect(made.key).toBe(lost.key);
    expect(made.headers["assent-reply-token"]).not.toBe(lost.headers["assent-reply-token"]);
    expect(await restored.admin.serviceCall.trace({ id: request.id })).toMatchObject([{ key: made.key }]);
  });
});

test("copies of one database give no id twice, side by side or with the clock an hour back", async () => {
  const { first, flow, restorer } = await office("start > bob > end");
  const draft = await first.admin.processDesign.save({ name: "draft", title: "Draft" });
  const restore = await restorer();
  const [copy, { databaseUrl: late }] = [await restore(), await restore()];
  await setClockBack(late);

  async function idsFrom({ assent, admin }, index) {
    const requests = Array.from({ length: 20 }, () => ({ flow }));
    const started = (await admin.processInstance.startMany({ requests })).map(({ request }) => request.id);
    expect(started.map(Number).every(Number.isSafeInteger)).toBe(true);
    expect(started).toEqual(started.toSorted((a, b) => a - b));
    const rows = [
      await admin.processDefine.deploy({ content: sketch("start > end", {}, { name: "other" }) }),
      await admin.processDesign.save({ name: "other", title: "Other" }),
      await assent.as("bob").processSurrogate.save({ deputy: "cat" }),
      await admin.apiKey.create({ name: "ERP", scopes: ["read"] }),
      // A job's id fences its worker, and is a mail's Message-ID.
      await assent.runtime.db.job.create({ data: { kind: "mail", payload: {} } }),
    ];
    expect(Number(rows[0].id)).toBeGreaterThan(Number((await admin.processDefine.getLastByName({ name: flow })).id));
    const saved = await admin.processDesign.save({ id: draft.id, revision: 1, name: "draft", title: `Copy ${index}` });
    return [...started, ...rows.map(({ id }, kind) => `${kind} ${id}`), `revision ${saved.revision}`];
  }
  const ids = (await Promise.all([first, copy, await open(late)].map(idsFrom))).flat();

  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test("a process that runs through a failover keeps no flow and no person's rights from the lost history", async () => {
  const pair = await failoverPair();
  const { assent, admin, publish, start } = await open(pair.url);
  // A replica has each sequence up to 32 values ahead of the primary. This uses those up.
  await assent.runtime.pool.query("SELECT setval(oid, nextval(oid)) FROM pg_class WHERE relkind = 'S'");
  await pair.fallBehind();
  await start(await publish("start > end"));
  await admin.directory.savePerson({ username: "zed", name: "Zed Zane", access: "administrator" });
  await assent.as("zed").audit.page({});

  await pair.failOver(assent);
  // Another process makes the next change, so that this one has only its cache to go by.
  const other = createAssent({ databaseUrl: pair.url, secret: assent.runtime.secret, log: assent.runtime.log });
  onTestFinished(() => other.close());
  await other.as("admin").directory.savePerson({ username: "dan", name: "Dan Dale" });

  await expect(assent.as("zed").audit.page({})).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(holdersOf(await start(await publish("start > cat > end")))).toEqual(["cat"]);
});
