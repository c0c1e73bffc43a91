import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tests/support/scratch";

test.each([".", "tools"])("npx assent, run in %s of a checkout, installs and builds nothing", (from) => {
  const folder = scratchFolder();
  // This checkout has no lock file and no sources, so any attempt to prepare it fails.
  const checkout = join(folder, "checkout");
  const { name, type, bin, scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  cpSync("tools/scripts/run.js", join(checkout, "tools/scripts/run.js"));
  cpSync("bin", join(checkout, "bin"), { recursive: true });
  mkdirSync(join(checkout, "dist/server"), { recursive: true });
  writeFileSync(join(checkout, "dist/server/cli.js"), 'console.log("The command ran");');
  writeFileSync(join(checkout, "package.json"), JSON.stringify({ name, type, bin, scripts }));

  const { stdout } = spawnSync("npx", ["--offline", `--cache=${join(folder, "cache")}`, "assent"], {
    cwd: join(checkout, from),
    env: { PATH: process.env.PATH, HOME: folder },
    encoding: "utf8",
  });

  expect(stdout).toBe("The command ran\n");
});
