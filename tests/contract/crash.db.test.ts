import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { testAssent } from "../support/assent";
import { freshDatabase } from "../support/database";
import { officeOf, people } from "../support/office";

test("a durable listener hears what a killed process had committed, under the same ids", async () => {
  const heard = [];
  const databaseUrl = await freshDatabase();
  const listeners = { ledger: { durable: true, on: { RequestStarted: ({ id }) => heard.push(id) } } };
  const survivor = await testAssent({ databaseUrl, people, config: { listeners } });
  const { db, secret } = survivor.runtime;
  const flow = await officeOf(survivor).publish("start > bob > end");

  const script = fileURLToPath(new URL("crashing-process.ts", import.meta.url));
  const victim = spawnSync(process.execPath, ["--import", "tsx", script, databaseUrl, secret, flow], {
    encoding: "utf8",
  });
  expect(victim).toMatchObject({ signal: "SIGKILL", stdout: expect.stringMatching(/^\d+-1-0-\w+$/) });

  // Rather than wait for the dead process's leases to run out.
  await db.$executeRaw`UPDATE job SET run_at = run_at - interval '1 minute' WHERE leased`;
  await survivor.worker.runDue();

  const requests = await db.processInstance.findMany({ orderBy: { id: "asc" } });
  expect(requests).toHaveLength(2);
  expect(heard.sort()).toEqual(requests.map(({ id }) => expect.stringMatching(`^${id}-1-0-`)));
  expect(heard).toContain(victim.stdout);
  expect(await db.job.count({ where: { kind: "listener" } })).toBe(0);
});
