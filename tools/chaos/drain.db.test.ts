import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../client/index";
import { withConnection } from "../../server/db/postgres/connection";
import { freshDatabase } from "../../tests/support/database";
import { bundleAssent } from "./bundle";
import { allowance, expense, people } from "./flows";
import { Server } from "./server";

test("SIGTERM closes the port and ends subscriptions, but lets a call under way commit and be answered", async () => {
  const { program, remove } = await bundleAssent();
  onTestFinished(remove);
  const [databaseUrl, key] = [await freshDatabase(), "an-administrators-key-of-enough-length"];
  const server = new Server(program, { DATABASE_URL: databaseUrl, ASSENT_SECRET: key, ASSENT_ADMIN_KEY: key });
  onTestFinished(() => server.retire());
  await server.start();
  const url = `http://127.0.0.1:${server.port}`;
  const admin = createClient({ url, key, retries: 0 });
  await admin.directory.import.mutate({ users: people });
  await admin.balance.save.mutate(allowance);
  await admin.balance.runRule.mutate({ balance: allowance.name });
  await admin.processDefine.deploy.mutate({ content: expense });
  const { processInstance } = admin.as("starter0");
  const { id } = await processInstance.startAndExecute.mutate({ flow: "expense" });
  const subscription = await fetch(`${url}/api/trpc/live.changes`, { headers: { authorization: `Bearer ${key}` } });

  await withConnection(databaseUrl, async (db) => {
    await db.query("BEGIN; SELECT FROM process_instance FOR UPDATE");
    const underWay = processInstance.withdraw.mutate({ id });
    const blocked = "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))";
    await expect.poll(async () => (await db.query(blocked)).rowCount, { timeout: 20_000 }).toBeGreaterThan(0);

    const stopped = server.end("SIGTERM");
    expect(await subscription.text()).toContain("event: return");
    await expect(fetch(`${url}/api/health`)).rejects.toThrow();
    await db.query("COMMIT");

    expect((await underWay).state).toBe("withdrawn");
    await stopped;
    expect(server.crashes).toEqual([]);
    expect((await db.query("SELECT status FROM process_instance")).rows).toEqual([{ status: "withdrawn" }]);
  });
});
