import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Config } from "../extensions/config";
import { messageOf, SetupError } from "../machine/setup-error";

/**
 * The extensions in `named`, or else in the working directory's assent.config.ts if there is one. The entry point
 * has registered tsx, so the file needs no build and shares Assent's own modules: its `Refusal` is ours.
 */
export async function loadConfig(named: string | undefined): Promise<Config> {
  const file = named ?? resolve("assent.config.ts");
  if (!existsSync(file)) {
    if (named) throw new SetupError(`ASSENT_CONFIG is ${file}, which does not exist.`);
    return {};
  }

  console.log(`Loading ${file}`);
  const { default: exported } = await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw new SetupError(`${file} could not be loaded: ${messageOf(error)}`);
  });
  // Outside a package of type "module" the file is CommonJS, whose default export lies one level down.
  const config = exported?.__esModule ? exported.default : exported;
  if (typeof config !== "object" || config === null) {
    throw new SetupError(`${file} must end with: export default defineConfig({ ... })`);
  }
  return config;
}
