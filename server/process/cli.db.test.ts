import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../machine/package-root";
import { testAssent } from "../testing/assent";
import { emptyDatabase, freshDatabase } from "../testing/database";
import { scratchFolder } from "../testing/scratch";

function run(words, DATABASE_URL = "") {
  const env = { PATH: process.env.PATH, DATABASE_URL };
  const bin = join(packageRoot, "bin/assent.js");
  return spawnSync(process.execPath, [bin, ...words], { cwd: scratchFolder(), env, encoding: "utf8" });
}

const content = {
  format: 1,
  name: "note",
  title: "Note",
  nodes: [
    { id: "start", type: "start" },
    { id: "read", type: "approval", approvers: [{ type: "administrators" }] },
    { id: "end", type: "end" },
  ],
  edges: [
    { from: "start", to: "read" },
    { from: "read", to: "end" },
  ],
};

test("check passes while a request is held, and names it once it is not", async () => {
  const databaseUrl = await freshDatabase();
  const assent = await testAssent({ databaseUrl, people: [{ username: "ann", name: "Ann" }] });
  await assent.as("admin").processDefine.deploy({ content });
  const { id } = await assent.as("ann").processInstance.startAndExecute({ flow: "note", form: {} });
  expect(run(["check"], databaseUrl)).toMatchObject({ status: 0, stdout: "Every open request is held.\n" });

  await assent.runtime.pool.query("DELETE FROM inbox_item");
  const { status, stdout } = run(["check", "--json"], databaseUrl);

  expect(status).toBe(1);
  expect(JSON.parse(stdout).unheld).toMatchObject([{ id, flow: "note", missing: ["inbox"] }]);
});

test("check that cannot look is not mistaken for a finding", async () => {
  expect(run(["check"])).toMatchObject({ status: 2, stderr: expect.stringContaining("No Assent is running") });
  expect(run(["check"], await emptyDatabase())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not migrated"),
  });
});

test.each([[[]], [["stop"]], [["check", "--xml"]]])("assent %j shows the usage", (words) => {
  expect(run(words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage: assent") });
});
