import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../../server/machine/package-root";

/** The `assent` command as production runs it, but for the stand-ins. */
export async function bundleAssent(): Promise<{ program: string; remove(): void }> {
  // It must lie as deep as `packageRoot` expects, and within reach of the packages.
  const folder = mkdtempSync(join(packageRoot, "node_modules/.chaos-"));
  const standIns = { path: join(packageRoot, "tools/chaos/stand-ins.ts") };
  await build({
    entryPoints: { assent: join(packageRoot, "server/host/cli/main.ts") },
    outdir: folder,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    plugins: [
      {
        name: "stand-ins",
        setup: ({ onResolve }) => onResolve({ filter: /\/(screens|config-file)$/ }, () => standIns),
      },
    ],
  });
  return { program: join(folder, "assent.mjs"), remove: () => rmSync(folder, { recursive: true }) };
}
