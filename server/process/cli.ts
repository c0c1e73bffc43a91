import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packageRoot } from "../machine/package-root";
import { messageOf, SetupError } from "../machine/setup-error";
import { exitAfter } from "./lifetime";
import { readSettings } from "./settings";

const USAGE = `Usage: assent <command>

  start           Serve the screens and the procedures, and run the worker
  check [--json]  List the open requests that nothing holds

Settings come from the environment, as for "npm start".
Exit codes: 0 all is well, 1 check found requests, 2 the command could not run.`;

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  const command = positionals.join(" ");
  if (values.help) return console.log(USAGE);
  Object.assign(process.env, { NODE_ENV: "production" });

  if (command === "start" && !values.json) {
    requireBuilt(".next/BUILD_ID");
    await (await import("./serve")).serve(readSettings());
  } else if (command === "check") {
    requireBuilt("server/store/generated");
    const clean = await (await import("./check")).check(readSettings(), values);
    process.exitCode = clean ? 0 : 1;
  } else {
    throw new SetupError(USAGE);
  }
}

function readArguments(): { values: { json?: boolean; help?: boolean }; positionals: string[] } {
  try {
    const options = { json: { type: "boolean" }, help: { type: "boolean", short: "h" } } as const;
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new SetupError(`${messageOf(error)}\n\n${USAGE}`);
  }
}

function requireBuilt(path: string): void {
  if (existsSync(join(packageRoot, path))) return;
  throw new SetupError(`Assent is not built: run "npm run build" in ${packageRoot}.`);
}

await exitAfter(main(), 2);
