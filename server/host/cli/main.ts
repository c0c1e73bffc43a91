import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { refusalOf } from "../../../client/errors";
import { packageRoot } from "../../machine/package-root";
import { messageOf, SetupError } from "../../machine/setup-error";
import { exitAfter } from "../process/lifetime";
import { readSettings } from "../process/settings";
import { type CliCommand, type Invocation, options } from "./command";
import { commands } from "./commands";
import { helpFor, overview } from "./help";

async function main([name = "", ...words]: string[]): Promise<void> {
  if (["help", "--help", "-h"].includes(name)) return console.log(overview());
  if (name === "--version")
    return console.log(JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).version);
  const command = commands.get(name);
  if (!command) throw new SetupError(name ? `There is no command "${name}".\n\n${overview()}` : overview());

  const given = parse(name, command, words);
  if (given.options.help) return console.log(helpFor(name, command));
  Object.assign(process.env, { NODE_ENV: "production" });
  const result = await command.run({ ...given, settings: readSettings() });
  if (!result) return;
  console.log(given.options.json ? JSON.stringify(result.json) : result.text);
  process.exitCode = result.faulty ? 1 : 0;
}

function parse(name: string, command: CliCommand, args: string[]): Omit<Invocation, "settings"> {
  try {
    const allowed = Object.fromEntries([...command.options, "help" as const].map((key) => [key, options[key]]));
    const { operand } = command;
    const { values, positionals } = parseArgs({ args, options: allowed, allowPositionals: operand !== undefined });
    const fits = !operand || positionals.length === 1 || (positionals.length > 1 && operand.endsWith("..."));
    if (!fits && !values.help) throw new Error(`Expected ${operand}`);
    return { options: values, operands: positionals };
  } catch (error) {
    throw new SetupError(`${messageOf(error)}\n\n${helpFor(name, command)}`);
  }
}

function report(error: unknown): never {
  const refusal = refusalOf(error);
  if (process.argv.includes("--json")) {
    console.log(JSON.stringify({ error: { reason: refusal?.reason, message: messageOf(error) } }));
  }
  throw refusal ? new SetupError(refusal.message) : error;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit(2));
await exitAfter(main(process.argv.slice(2)).catch(report), 2);
