import { execFile } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { emptyDatabase, freshDatabase } from "../../../tests/support/database";
import { officeOf, people } from "../../../tests/support/office";
import { scratchFolder } from "../../../tests/support/scratch";
import { finishSample } from "../../../tests/upgrade/finish-sample";
import { fillWithSample, sampleSecret } from "../../../tests/upgrade/sample";
import { buildServer } from "../../../tools/scripts/build";
import { clientPrograms, connectionVariables } from "../../db/postgres/client-programs";
import { withConnection, withDatabaseName } from "../../db/postgres/connection";
import { checkServer, migrate } from "../../db/postgres/migrate";
import { startPrivateServer } from "../../db/postgres/private-server";
import { packageRoot } from "../../machine/package-root";
import { agreedSecret } from "../process/secret";
import { isStagingCopy } from "../process/staging";
import { backUp } from "./back-up";
import { restore } from "./restore";

const { PATH, ASSENT_POSTGRES_BIN } = process.env;
const options = { programsFolder: ASSENT_POSTGRES_BIN };
const query = (url, sql) => withConnection(url, async (client) => (await client.query(sql)).rows);
const tablesIn = (url) => query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");

async function backupOf(url) {
  const file = join(scratchFolder(), "assent.dump");
  await backUp(url, file, options);
  return file;
}

test("the commands move an installation to a new server, where its open requests and its owed undo finish", async () => {
  await buildServer();
  const cwd = scratchFolder();
  const run = async (line, env) => {
    const words = [join(packageRoot, "bin/assent.js"), ...line.split(" ")];
    return (await promisify(execFile)(process.execPath, words, { cwd, env: { PATH, ASSENT_POSTGRES_BIN, ...env } }))
      .stdout;
  };
  const DATABASE_URL = await freshDatabase();
  writeFileSync(join(cwd, "secret"), sampleSecret);
  await agreedSecret({ ASSENT_DATA_DIR: cwd }, DATABASE_URL);
  await fillWithSample(DATABASE_URL);

  expect(await run("backup first.dump", { DATABASE_URL, ASSENT_DATA_DIR: cwd })).toMatch(
    /Keep a copy of \S+\/secret\./,
  );
  const staging = { DATABASE_URL: await emptyDatabase(), ASSENT_STAGING: "true" };
  await run("restore first.dump", staging);
  expect(await isStagingCopy({}, staging.DATABASE_URL)).toBe(true);
  expect(await run("restore first.dump")).toContain("Before you start Assent, set ASSENT_SECRET");
  const dataDir = join(cwd, ".assent");
  copyFileSync(join(cwd, "secret"), join(dataDir, "secret"));
  const server = await startPrivateServer({ dataDir, ...options });
  onTestFinished(server.stop);
  const url = withDatabaseName(server.url, "assent");
  const { secret } = JSON.parse(await run("backup while-running.dump --json"));

  expect(secret).toMatch(/\.assent\/secret$/);
  // The new server's transaction ids are lower than the old one's, and nothing has migrated since the restore.
  const [{ last }] = await query(url, "SELECT max(position) AS last FROM history");
  const [{ before }] = await query(url, "SELECT count(*) AS before FROM history");
  await finishSample(url);
  expect(await query(url, `SELECT count(*) AS before FROM history WHERE position <= ${last}`)).toEqual([{ before }]);
}, 180_000);

test("in a backup of release 0.1.0, a call that the request has forgotten cannot be said to stand", async () => {
  const [source, databaseUrl] = [await emptyDatabase(), await emptyDatabase()];
  await query(source, readFileSync(join(packageRoot, "tests/upgrade/dumps/0.1.0.sql"), "utf8"));
  // Make Bob's step in the flow "start" a payment, which its returned request has yet to reach.
  await query(
    source,
    `UPDATE public.process_define SET content = jsonb_set(content::jsonb, '{nodes,1}',
       (SELECT content::jsonb #> '{nodes,1}' FROM public.process_define WHERE name = 'command') || '{"id": "bob"}')
     WHERE name = 'start'`,
  );
  await restore(databaseUrl, await backupOf(source), options);
  await migrate(databaseUrl);
  // As a staging copy, so that it does not call the address that the sample's bank had.
  const assent = await testAssent({ databaseUrl, secret: sampleSecret, staging: true });
  await assent.worker.runDue();
  const { incident } = assent.as("admin");
  const { items } = await incident.list();
  const reconcile = async (flow, afresh) => {
    const { id } = items.find(({ request }) => request.flow.name === flow);
    return (await incident.reconcile({ ids: [id], afresh, reason: "Compared with the bank" }))[0];
  };

  expect(await reconcile("start", [])).toMatchObject({ reason: "CALL_KEY_LOST", details: { node: "bob" } });
  expect(await reconcile("start", ["bob"])).toMatchObject({ ok: true });
  // This request's call is in the backup, with its key.
  expect(await reconcile("command", [])).toMatchObject({ ok: true });
});

test("nothing after a restore has the id of a request, an event or a mail that was lost", async () => {
  const [source, target] = [await freshDatabase(), await emptyDatabase()];
  const original = await testAssent({ databaseUrl: source, people });
  const flow = await officeOf(original).publish("start > bob > end");
  const open = await officeOf(original).start(flow);
  const file = await backupOf(source);
  async function carryOn(databaseUrl, submitType) {
    const heard = [];
    const config = { listeners: { ear: { onOthers: ({ id }) => heard.push(id) } } };
    const assent = await testAssent({ databaseUrl, config });
    await officeOf(assent).decide("bob", open, { submitType, comment: "Seen" });
    const request = await officeOf(assent).start(flow);
    // A mail's Message-ID is its job's id.
    const job = await assent.runtime.db.job.create({ data: { kind: "mail", payload: {} } });
    await assent.heard();
    return [request.id, job.id, ...heard];
  }
  const lost = await carryOn(source, "AGREE");

  const takenAt = await restore(target, file, options);

  expect((await carryOn(target, "REJECT")).filter((id) => lost.includes(id))).toEqual([]);
  expect(Math.abs(takenAt - statSync(file).mtime)).toBeLessThan(600_000);
});

test("an Assent that starts during a restore waits for it", async () => {
  const [file, url] = [await backupOf(await freshDatabase()), await emptyDatabase()];
  const locks = "SELECT FROM pg_locks JOIN pg_database d ON d.oid = database AND datname = current_database()";
  let restored = false;

  const restoring = restore(url, file, options).finally(() => {
    restored = true;
  });
  while (!restored && (await query(url, `${locks} WHERE locktype = 'advisory'`)).length === 0);

  expect(await migrate(url)).toEqual([]);
  await restoring;
});

test("an owner with no special rights, an awkward password and another client's parameters will do", async () => {
  const password = "p@ss /:%'\\wort";
  const server = await emptyDatabase();
  await query(server, "CREATE ROLE keeper LOGIN PASSWORD 'p@ss /:%''\\wort'");
  const [source, target] = ["kept", "kept again"].map((name) => {
    const url = new URL(withDatabaseName(server, name));
    return Object.assign(url, { username: "keeper", password: encodeURIComponent(password), search: "schema=public" })
      .href;
  });
  for (const name of ["kept", "kept again"]) await query(server, `CREATE DATABASE "${name}" OWNER keeper`);
  await migrate(source);

  const file = await backupOf(source);
  await restore(target, file, options);

  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await migrate(target)).toEqual([]);
});

test("the address's own demands for TLS reach the programs", () => {
  expect(connectionVariables("postgresql://db/a?sslmode=verify-full").PGSSLMODE).toBe("verify-full");
  expect(connectionVariables("postgresql://db/a?ssl=true").PGSSLMODE).toBe("verify-full");
  expect(connectionVariables("postgresql://db/a?sslmode=require").PGSSLMODE).toBe("verify-full");
  expect(connectionVariables("postgresql://db/a?sslmode=no-verify").PGSSLMODE).toBe("require");
});

test("a backup that fails leaves no file, and none replaces another", async () => {
  const url = await freshDatabase();
  const folder = scratchFolder();
  writeFileSync(join(folder, "old"), "kept");
  await query(url, "CREATE ROLE outsider LOGIN PASSWORD 'outsider'");
  const outsider = Object.assign(new URL(url), { username: "outsider", password: "outsider" }).href;

  await expect(backUp(outsider, join(folder, "new"), options)).rejects.toThrow("permission denied");
  await expect(backUp(await emptyDatabase(), join(folder, "new"), options)).rejects.toThrow("holds no Assent");
  await expect(backUp(url, join(folder, "nowhere/new"), options)).rejects.toThrow("Cannot write");
  await expect(backUp(url, join(folder, "old"), options)).rejects.toThrow("exists already");

  expect(readdirSync(folder)).toEqual(["old"]);
  expect(readFileSync(join(folder, "old"), "utf8")).toBe("kept");
});

test("a restore replaces nothing, and a wrong or a broken file leaves nothing", async () => {
  const [used, empty] = [await emptyDatabase(), await emptyDatabase()];
  const file = await backupOf(await freshDatabase());
  await query(used, "CREATE TABLE orders (id int)");
  const other = `${file}.other`;
  const run = await clientPrograms(used, await withConnection(used, checkServer), options);
  await run("pg_dump", ["--format=custom", `--file=${other}`]);

  await expect(restore(used, file, options)).rejects.toThrow("not empty (it has the table orders)");
  await expect(restore(empty, other, options)).rejects.toThrow("is not a backup of Assent");
  await expect(restore(empty, import.meta.filename, options)).rejects.toThrow("cannot be read as a backup");
  truncateSync(file, statSync(file).size - 200);
  await expect(restore(empty, file, options)).rejects.toThrow("Nothing was restored");

  expect(await tablesIn(used)).toHaveLength(1);
  expect(await tablesIn(empty)).toEqual([]);
});
