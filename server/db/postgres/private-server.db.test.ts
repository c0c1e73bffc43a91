import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../tests/support/scratch";
import { connect, withConnection } from "./connection";
import { runningServerUrl, startPrivateServer } from "./private-server";

const programsFolder = process.env.ASSENT_POSTGRES_BIN;
const query = async (url, sql) => (await withConnection(url, (client) => client.query(sql))).rows;

async function start(dataDir) {
  const server = await startPrivateServer({ dataDir, programsFolder });
  onTestFinished(server.stop);
  return server;
}

test("data in a private folder outlives a stop, and the folder stays private", async () => {
  const dataDir = join(scratchFolder(), "my data");
  const first = await startPrivateServer({ dataDir, programsFolder });
  await query(first.url, "CREATE TABLE kept AS SELECT lower('É') AS letter");
  await first.stop();
  expect(await runningServerUrl(dataDir)).toBeUndefined();

  const { url } = await start(dataDir);

  expect(await query(url, "TABLE kept")).toEqual([{ letter: "é" }]);
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  await expect(connect(url.replace(/:\w+@/, ":wrong@"))).rejects.toThrow("password authentication failed");
});

test("of two first starts on one folder, one runs and the other is turned away", async () => {
  const dataDir = scratchFolder();

  const starts = await Promise.allSettled([start(dataDir), start(dataDir)]);

  expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    `Another Assent is using ${dataDir}: stop it, or set ASSENT_DATA_DIR to another folder.`,
  ]);
  expect(await query(starts.find(({ value }) => value).value.url, "SELECT 1 AS up")).toEqual([{ up: 1 }]);
});

test("a server whose Assent was killed is taken over", async () => {
  const dataDir = scratchFolder();
  const script = `
    const { startPrivateServer } = await import("./private-server.ts");
    console.log((await startPrivateServer(${JSON.stringify({ dataDir, programsFolder })})).url);`;
  const owner = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", script], {
    cwd: import.meta.dirname,
  });
  const [orphanUrl] = await once(owner.stdout, "data");
  owner.kill("SIGKILL");
  await once(owner, "exit");

  expect((await start(dataDir)).url).toBe(String(orphanUrl).trim());
});

test("a killed server comes back at the same address, with what was committed", async () => {
  const dataDir = scratchFolder();
  const { url } = await start(dataDir);
  await query(url, "CREATE TABLE kept AS SELECT 1 AS id");

  process.kill(Number.parseInt(readFileSync(join(dataDir, "postgres/data/postmaster.pid"), "utf8"), 10), "SIGKILL");

  expect(await vi.waitFor(() => query(url, "TABLE kept"), { timeout: 30_000 })).toEqual([{ id: 1 }]);
});
