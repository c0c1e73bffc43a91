import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { officeOf, people } from "../../../tests/support/office";
import { command } from "../../../tests/support/saga";
import { scriptedService } from "../../../tests/support/service";
import { readSettings } from "./settings";
import { isStagingCopy } from "./staging";

test("a staging copy fires timers, but calls, mails and tells nobody", async () => {
  const reached = [];
  const config = {
    executors: { ship: { kind: "query", process: async () => reached.push("executor") } },
    listeners: {
      plain: { onOthers: () => void reached.push("listener") },
      durable: { durable: true, onOthers: () => void reached.push("durable listener") },
    },
  };
  const service = await scriptedService();
  const databaseUrl = await freshDatabase();
  let aheadMs = 0;
  const production = await testAssent({ databaseUrl, config, people });
  const admin = production.as("admin");
  await admin.connection.save({ name: "service", baseUrl: service.url });
  await admin.webhook.create({ url: `${service.url}/hook` });
  await admin.directory.savePerson({ username: "bob", name: "Bob Birch", email: "bob@example.com" });
  const smtp = { host: "127.0.0.1", port: Number(new URL(service.url).port), security: "none", locale: "en" };
  await admin.mail.save({ ...smtp, from: "assent@example.com", siteUrl: "https://assent.example.com" });
  const flow = await officeOf(production).publish(
    "start > fork > pay > join > end; fork > ship > join; fork > wait > bob > join",
    {
      pay: command("pay"),
      ship: { type: "query", call: { executor: "ship" } },
      wait: { type: "timer", until: { after: "1m", clock: "elapsed" } },
    },
  );
  // Its jobs are in the copy, waiting to run.
  await officeOf(production).start(flow);
  await production.heard();
  reached.length = 0;

  const copy = await testAssent({ databaseUrl, config, staging: true, now: () => Date.now() + aheadMs });
  const { id } = await officeOf(copy).start(flow);
  aheadMs = 120_000;
  await copy.worker.runDue(Date.now() + aheadMs);
  await copy.heard();

  expect(await copy.as("admin").processInstance.detail({ id })).toMatchObject({ openTasks: [{ actors: ["bob"] }] });
  expect([...reached, ...service.paths()]).toEqual([]);
  const untried = await copy.runtime.db.job.findMany({ where: { attempts: 0 } });
  expect(untried.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["call", "webhook", "mail", "listener"]));
  expect(await copy.as("ann").me()).toMatchObject({ staging: true });
});

test("a database stays a staging copy until a start says that it is not", async () => {
  const url = await freshDatabase();
  const answers = [];
  for (const ASSENT_STAGING of ["", "true", "", "false", ""]) {
    answers.push(await isStagingCopy(readSettings({ ASSENT_STAGING }), url));
  }

  expect(answers).toEqual([false, true, true, false, false]);
  expect(() => readSettings({ ASSENT_STAGING: "ture" })).toThrow("ASSENT_STAGING must be true or false.");
});
