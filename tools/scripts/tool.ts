import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { packageRoot } from "../../server/machine/package-root";
import { SetupError } from "../../server/machine/setup-error";

interface ToolOptions {
  env?: Record<string, string>;
  /** Shows the output only if the tool fails. */
  quiet?: boolean;
}

/** Runs a program from node_modules in the project's folder. */
export async function runTool(name: string, words: string[], { env, quiet }: ToolOptions = {}): Promise<void> {
  const tool = spawn(join(packageRoot, "node_modules/.bin", name), words, {
    cwd: packageRoot,
    env: { ...process.env, CHECKPOINT_DISABLE: "1", NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: quiet ? "pipe" : "inherit",
  });
  process.once("exit", () => tool.kill());
  let output = "";
  for (const stream of [tool.stdout, tool.stderr]) stream?.setEncoding("utf8").on("data", (text) => (output += text));
  const [status] = await once(tool, "close");
  if (status !== 0) throw new SetupError(`${output}"${[name, ...words].join(" ")}" failed.`);
}
