import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { register as registerCommonJs } from "tsx/cjs/api";
import { z } from "zod";
import type { Config } from "../extensions/config";
import { messageOf, SetupError } from "../machine/setup-error";

const byName = z.record(z.string(), z.unknown(), "must be an object of extensions by name").optional();

// Nothing checks the file's types, and a misspelt key would switch rules off in silence.
const outline = z.strictObject({
  interceptors: byName,
  listeners: byName,
  approverRules: byName,
  decisionHandlers: byName,
  handlers: byName,
  executors: byName,
  businessSchema: z.string().optional(),
} satisfies Record<keyof Config, z.ZodType>);

/**
 * The extensions in `named`, or else in the working directory's assent.config.ts if there is one. The entry point
 * has registered tsx, so the file needs no build, and as an ES module it shares Assent's own modules.
 */
export async function loadConfig(named: string | undefined): Promise<Config> {
  const file = named ?? resolve("assent.config.ts");
  if (!existsSync(file)) {
    if (named) throw new SetupError(`ASSENT_CONFIG is ${file}, which does not exist.`);
    return {};
  }

  console.log(`Loading ${file}`);
  // Outside a package of type "module" the file is CommonJS, whose default export lies one level down.
  const unregister = registerCommonJs();
  const { default: exported } = await import(pathToFileURL(file).href)
    .catch((error: unknown) => {
      throw new SetupError(`${file} could not be loaded: ${messageOf(error)}`);
    })
    .finally(unregister);
  const config = exported?.__esModule ? exported.default : exported;
  if (config === undefined) throw new SetupError(`${file} must end with: export default defineConfig({ ... })`);
  const { error } = outline.safeParse(config);
  if (error) throw new SetupError(`${file} is not a configuration:\n${z.prettifyError(error)}`);
  return config;
}
