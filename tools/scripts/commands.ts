import { resolve } from "node:path";
import { exitAfter } from "../../server/host/process/lifetime";
import { readSettings } from "../../server/host/process/settings";
import { buildScreens, buildServer, generateClient } from "./build";

// Commands are imported when they run, because most of them need the client that is generated first.
const commands: Record<string, (...words: string[]) => Promise<unknown>> = {
  async start() {
    const settings = readSettings();
    Object.assign(process.env, { NODE_ENV: "production" });
    const { serve } = await import("../../server/host/process/serve");
    await serve(settings, { build: buildScreens });
  },
  async demo() {
    Object.assign(process.env, { NODE_ENV: "production" });
    const { serveDemo } = await import("../demo/serve");
    await serveDemo(buildScreens);
  },
  dev: async () => (await import("./dev")).develop(),
  test: async (...stages) => (await import("./test")).runTests(stages),
  migration: async (label) => (await import("./write-migration")).writeMigration(label),
  build: () => buildServer().then(buildScreens),
  bundle: buildServer,
  prepare: async () => (await import("./prepare")).preparePackage(),
  generate: generateClient,
};

const [name = "", ...words] = process.argv.slice(2);
const command = commands[name];
await generateClient().catch((error: unknown) => exitAfter(Promise.reject(error)));

if (command) {
  await exitAfter(command(...words));
} else {
  // Any other name is a script of its own, which expects its arguments in the usual place.
  process.argv.splice(1, 2, resolve(name));
  await import(resolve(name));
}
