import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../../server/machine/package-root";

/** Bundles the `assent` command as production runs it, with two modules replaced by `stand-ins.ts`. */
export async function bundleAssent(): Promise<{ program: string; remove(): void }> {
  // The folder must be two levels below the package, as `packageRoot` expects, and able to resolve the dependencies.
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
