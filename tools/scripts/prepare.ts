import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../server/machine/package-root";
import { buildScreens, buildServer } from "./build";
import { runTool } from "./tool";

/** Builds all that the package holds. */
export async function preparePackage(): Promise<void> {
  await buildServer();
  await writeDeclarations(join(packageRoot, "dist/types"));
  await buildScreens();
}

async function writeDeclarations(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await runTool("tsc", ["--project", "tsconfig.types.json"]);

  // An application that resolves modules as Node does needs each import to name its file in full.
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".d.ts"));
  for (const file of names.map((name) => join(folder, name))) {
    const inFull = (path: string): string =>
      existsSync(join(dirname(file), path, "index.d.ts")) ? `${path}/index.js` : `${path}.js`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=(?:from |import\(|module )["'])\.[^"']*/g, inFull));
  }
}
