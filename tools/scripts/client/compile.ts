import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../../server/machine/package-root";
import { runTool } from "../tool";
import { spellOut } from "./spell-out";

const client = join(packageRoot, "client");
const options = "--ignoreConfig --declaration --strict --skipLibCheck --target es2023 --module nodenext --types node";

/**
 * Compiles the client in a folder of its own, so that it cannot import the server's sources. The router's types are
 * generated afresh each time.
 */
export async function compileClient(folder = join(client, "dist")): Promise<void> {
  const router = spellOut(join(client, "router.ts"));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const names = readdirSync(client).filter((name) => /^[^.]+\.ts$/.test(name));
  for (const name of names) copyFileSync(join(client, name), join(folder, name));
  writeFileSync(join(folder, "router.ts"), router);

  const sources = names.map((name) => join(folder, name));
  try {
    await runTool("tsc", [...options.split(" "), ...sources]);
  } finally {
    for (const source of sources) rmSync(source);
  }
}
