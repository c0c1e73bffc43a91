// The one file that runs before the dependencies exist: it installs them, then hands over to TypeScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Assent needs Node 20.19 or later, not ${process.versions.node}.`);
  process.exit(1);
}

// npm runs "prepare" before it packs Assent or installs it from git, but also for any install or npx in a checkout.
const [command] = process.argv.slice(2);
const { npm_command: npmCommand, INIT_CWD: calledFrom } = process.env;
const inCheckout = `${calledFrom}/`.startsWith(`${process.cwd()}/`);
if (command === "prepare" && ["install", "ci", "exec"].includes(npmCommand) && inCheckout) process.exit(0);

const stamp = "node_modules/.installed-lock";
const lock = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lock) {
  console.log("Installing dependencies");
  const words = ["install", "--no-save", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  if (spawnSync("npm", words, { stdio: "inherit" }).status !== 0) process.exit(1);
  writeFileSync(stamp, lock);
}

if (command === "start" || command === "demo") {
  // The process that serves runs the bundle, and never loads tsx.
  const words = ["--import=tsx", "tools/scripts/commands.ts", "bundle"];
  if (spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0) process.exit(1);
  await import("../../dist/server/commands.js");
} else {
  (await import("tsx/esm/api")).register();
  await import("./commands.ts");
}
