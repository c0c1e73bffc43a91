import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launchAssent } from "../tests/support/launch";

async function call({ url, adminKey }, procedure, input, headers = {}) {
  const response = await fetch(`${url}/api/trpc/${procedure}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${adminKey}`, ...headers },
    body: JSON.stringify(input),
  });
  const { result, error } = await response.json();
  return { status: response.status, ...(result ?? error).data };
}

test("what was saved outlives kill -9, and Ctrl-C stops the database too", async () => {
  const killed = await launchAssent();
  await call(killed, "directory.import", { users: [{ username: "ann", name: "Ann Lee" }] });
  await killed.kill("SIGKILL");

  const assent = await launchAssent({ env: { ASSENT_DATA_DIR: killed.dataDir } });
  const pidFile = join(assent.dataDir, "postgres/data/postmaster.pid");
  try {
    expect(await call(assent, "me", {}, { "Assent-Act-As": "ann" })).toMatchObject({ name: "Ann Lee" });
    expect(existsSync(pidFile)).toBe(true);
    expect(await assent.kill("SIGINT")).toBe(0);
    expect(existsSync(pidFile)).toBe(false);
  } finally {
    await assent.stop();
    await killed.stop();
  }
});

test("one port serves health, procedures and screens, and no switcher", async () => {
  const assent = await launchAssent();
  const status = async (path) => (await fetch(assent.url + path)).status;
  const rename = (name) =>
    call(assent, "directory.import", { users: [{ username: "ann", name }] }, { "Idempotency-Key": "once" });
  try {
    expect(await status("/api/health")).toBe(200);
    expect(await status("/welcome")).toBe(200);
    expect(await status("/api/trpc/me")).toBe(401);
    expect(await status("/api/auth/demo/people")).toBe(404);
    expect(await rename("Ann")).toMatchObject({ status: 200 });
    expect(await rename("Anne")).toMatchObject({ status: 422 });
    expect(await rename("A".repeat(9 * 2 ** 20))).toMatchObject({ status: 413, reason: "BODY_TOO_LARGE" });
  } finally {
    await assent.stop();
  }
});
