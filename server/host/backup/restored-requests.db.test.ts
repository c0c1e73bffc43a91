import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { callTableSql, idempotent } from "../../../client/service";
import { listenOnLoopback } from "../../../examples/loopback";
import { testAssent } from "../../../tests/support/assent";
import { emptyDatabase, freshDatabase } from "../../../tests/support/database";
import { officeOf, people } from "../../../tests/support/office";
import { crash, failoverPair } from "../../../tests/support/rewind";
import { command } from "../../../tests/support/saga";
import { scratchFolder } from "../../../tests/support/scratch";
import { clientPrograms } from "../../db/postgres/client-programs";
import { withConnection } from "../../db/postgres/connection";
import { checkServer, migrate } from "../../db/postgres/migrate";
import { findUnheld } from "../../features/requests/unheld";
import { transact } from "../../runtime/transaction/unit-of-work";
import { holdDatabase } from "../process/database";
import { backUp } from "./back-up";
import { restore } from "./restore";

const options = { programsFolder: process.env.ASSENT_POSTGRES_BIN };
const reason = "Compared with the bank";
const waiting = { state: "running", incidents: [{ node: "pay", reason: "DATABASE_RESTORED", steps: ["pay"] }] };

/** A service on the kit. `payments` gives the amounts that it has paid and not refunded. */
async function openBank() {
  const pool = new pg.Pool({ connectionString: await emptyDatabase() });
  await pool.query(`${callTableSql}; CREATE TABLE payment (key text, amount text)`);
  const kit = idempotent(pool, {
    process: ({ db, key, input }) =>
      db.query("INSERT INTO payment VALUES ($1, $2)", [key, input.amount]).then(() => key),
    revert: ({ db, output }) => db.query("DELETE FROM payment WHERE key = $1", [output]).then(() => null),
  });
  const { url, close } = await listenOnLoopback(async (request, response) => {
    const endpoint = request.url === "/pay" ? kit.process : kit.revert;
    const reply = await endpoint({ headers: request.headers, body: JSON.parse(await text(request)) });
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  onTestFinished(() => close().then(() => pool.end()));
  return { url, payments: async () => (await pool.query("TABLE payment")).rows.map(({ amount }) => amount) };
}

/** Ann's request for 5 waits for Bob. It is then paid, and waits for Cat. */
async function payment(databaseUrl) {
  const bank = await openBank();
  const assent = await testAssent({ databaseUrl, people, poolSize: 3 });
  await assent.as("admin").connection.save({ name: "service", baseUrl: bank.url });
  const nodes = { pay: command("pay", { input: { amount: "form.amount" } }), bob: { fields: { amount: "edit" } } };
  const form = [{ key: "amount", type: "text", label: "Amount" }];
  const flow = await officeOf(assent).publish("start > bob > pay > cat > end", nodes, { form });
  const { id } = await officeOf(assent).start(flow, { amount: "5" });
  await assent.worker.runDue();

  function on(assent) {
    const look = () => assent.as("admin").processInstance.detail({ id });
    const work = () => assent.worker.runDue().then(look);
    const decide = async (username, decision) => officeOf(assent).decide(username, await look(), decision);
    async function reconcile(afresh) {
      const { items } = await assent.as("olga").incident.list();
      const results = await assent.as("olga").incident.reconcile({ ids: items.map(({ id }) => id), afresh, reason });
      expect(results).toMatchObject([{ ok: true }]);
      return work();
    }
    return { assent, work, decide, reconcile, start: () => officeOf(assent).start(flow, { amount: "1" }) };
  }
  const backUpNow = async () => {
    const file = join(scratchFolder(), "assent.dump");
    await backUp(databaseUrl, file, options);
    return async (load) => {
      const url = await emptyDatabase();
      await load(url, file);
      return on(await testAssent({ databaseUrl: url, poolSize: 3 }));
    };
  };
  return { bank, original: on(assent), backUpNow };
}

const byCommand = (url, file) => restore(url, file, options);

async function byHand(url, file) {
  const run = await clientPrograms(url, await withConnection(url, checkServer), options);
  await run("pg_restore", ["--dbname=postgresql://", file]);
}

/** Leaves no sign of the restore, as when a snapshot of the disk is put back. */
async function unnoticed(url, file) {
  await byHand(url, file);
  await withConnection(url, (client) => client.query("UPDATE lineage SET recorded = NULL"));
}

const sendBack = { submitType: "ROLLBACK_TO_OPERATOR", comment: "Wrong account" };

test.each([
  ["by the command", byCommand, []],
  ["by hand", byHand, []],
  ["unnoticed", unnoticed, [{ problem: "KEY_UNDONE" }]],
])("restored %s, a request that was paid and refunded since is held, and then paid once", async (_, load, attempts) => {
  const { bank, original, backUpNow } = await payment(await freshDatabase());
  const goBack = await backUpNow();
  await original.decide("bob").then(original.work);
  await original.decide("cat", sendBack).then(original.work);

  const { assent, work, decide, reconcile } = await goBack(load);
  const { id } = await decide("bob");

  expect(await work()).toMatchObject(waiting);
  expect((await assent.as("admin").serviceCall.trace({ id })).flatMap((call) => call.attempts)).toMatchObject(attempts);
  expect(await transact(assent.runtime, findUnheld)).toEqual([]);
  await reconcile(["pay"]);
  expect([(await decide("cat")).state, await bank.payments()]).toEqual(["completed", ["5"]]);
});

test("a request that was refunded since cannot end, even before a worker has run", async () => {
  const { bank, original, backUpNow } = await payment(await freshDatabase());
  await original.decide("bob").then(original.work);
  const goBack = await backUpNow();
  await original.decide("cat", sendBack).then(original.work);

  const { work, decide, reconcile } = await goBack(byHand);

  expect(await decide("cat")).toMatchObject(waiting);
  await work();
  expect([(await reconcile("all")).state, await bank.payments()]).toEqual(["completed", ["5"]]);
});

test("a call that was waiting in the backup is not sent, and a request started after the restore is not held", async () => {
  const { bank, original, backUpNow } = await payment(await freshDatabase());
  await original.decide("bob");
  const { work, reconcile, start } = await (await backUpNow())(byCommand);
  await start();

  expect([await work(), await bank.payments()]).toMatchObject([waiting, []]);
  await expect(reconcile(["paay"])).rejects.toMatchObject({ reason: "INVALID_TARGET" });
  await reconcile([]);
  expect(await bank.payments()).toEqual(["5"]);
});

test("unnoticed, a replay or another amount holds the request, and a payment that stands can be undone", async () => {
  const { bank, original, backUpNow } = await payment(await freshDatabase());
  const goBack = await backUpNow();
  await original.decide("bob").then(original.work);

  const edited = await goBack(unnoticed);
  expect(await edited.decide("bob", { form: { amount: "7" } }).then(edited.work)).toMatchObject(waiting);

  const { work, decide, reconcile } = await goBack(unnoticed);
  expect(await decide("bob").then(work)).toMatchObject(waiting);
  expect([(await reconcile([])).incidents, await bank.payments()]).toEqual([[], ["5"]]);
  await decide("cat", { submitType: "REJECT", comment: "No" });
  expect([(await work()).state, await bank.payments()]).toEqual(["rejected", []]);
});

test("under a running process, a crash raises nothing and a promoted replica holds the request", async () => {
  const { url, fallBehind, failOver } = await failoverPair();
  const { bank, original } = await payment(url);
  const { assent, work, decide, reconcile } = original;
  await decide("bob");
  await fallBehind();
  await crash(assent);
  expect([(await work()).incidents, await bank.payments()]).toEqual([[], ["5"]]);
  await decide("cat", sendBack).then(work);

  await failOver(assent);

  const { id, ...held } = await work();
  expect(held).toMatchObject(waiting);
  expect(await assent.as("admin").serviceCall.trace({ id })).toMatchObject([{ attempts: [] }]);
  await reconcile("all");
  expect([(await decide("cat")).state, await bank.payments()]).toEqual(["completed", ["5"]]);
}, 120_000);

test("a restart of the private database raises nothing, and an older copy of its folder holds the request", async () => {
  const [folder, copy] = [scratchFolder(), scratchFolder()];
  const settings = { ASSENT_DATA_DIR: folder, ASSENT_POSTGRES_BIN: options.programsFolder };
  async function running(work) {
    const closers = [];
    const hold = async (open, close) => {
      const opened = await open();
      closers.unshift(() => close?.(opened));
      return opened;
    };
    try {
      return await work(await holdDatabase(settings, { hold }));
    } finally {
      for (const close of closers) await close();
    }
  }
  async function incidents(databaseUrl) {
    const assent = await testAssent({ databaseUrl, poolSize: 3 });
    // This request is new, so it is never held.
    await officeOf(assent).start((await assent.as("ann").processDefine.startable())[0].name, { amount: "1" });
    await assent.worker.runDue();
    const { items } = await assent.as("admin").incident.list();
    return items.map(({ reason }) => reason);
  }
  await running(async (url) => {
    await migrate(url);
    await payment(url);
  });
  execFileSync("cp", ["-Rp", `${folder}/.`, copy]);
  expect(await running(incidents)).toEqual([]);

  execFileSync("cp", ["-Rp", `${copy}/.`, folder]);

  expect(await running(incidents)).toEqual(["DATABASE_RESTORED"]);
}, 120_000);
