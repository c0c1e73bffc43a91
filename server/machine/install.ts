import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { condaPrefix, findProgram, isRoot } from "./programs";
import { SetupError } from "./setup-error";

/** A program that comes from the machine, with its packages under each manager that has it. */
export interface Requirement {
  name: string;
  find(): string | undefined;
  apt: string[];
  brew: string[];
  conda?: string;
  /** An alternative to installing, worded to complete a sentence that begins "Or". */
  otherwise: string;
}

interface Recipe {
  manager: string;
  commands: string[][];
  needsSudo: boolean;
}

/** Finds a program, installing it first if need be. On a terminal it asks; where it cannot install, it says how. */
export async function requireProgram(requirement: Requirement): Promise<string> {
  const present = requirement.find();
  if (present) return present;

  const { name, otherwise } = requirement;
  const recipes = recipesFor(requirement);
  const available = recipes.filter(({ manager }) => findProgram([manager]));
  const recipe = available.find(canRun);
  const advice = (choices: Recipe[]): string =>
    `${choices.map((one) => `\n  ${asShellLine(one)}`).join("")}\nOr ${otherwise}.`;
  // The advice omits mamba and conda, which take the same arguments as micromamba.
  const everyWay = recipes.slice(0, 3);

  if (!recipe || !(await agrees(`${name} is missing. Install it with "${asShellLine(recipe)}"?`))) {
    const advised = recipe ?? available[0];
    const how = advised ? `with:${advice([advised])}` : `with one of:${advice(everyWay)}`;
    throw new SetupError(`${name} is missing. Install it ${how}`);
  }
  console.log(`Installing ${name}: ${asShellLine(recipe)}`);
  const installed = run(recipe) && requirement.find();
  if (!installed) {
    throw new SetupError(`${name} could not be installed with ${recipe.manager}. Try one of:${advice(everyWay)}`);
  }
  return installed;
}

function recipesFor({ apt, brew, conda }: Requirement): Recipe[] {
  const fromConda = (manager: string, spec: string): Recipe => {
    const prefix = join(condaPrefix, spec.replace("=", "-"));
    const create = ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", spec];
    return { manager, commands: [create], needsSudo: false };
  };
  return [
    {
      manager: "apt-get",
      commands: [["update"], ["install", "-y", "--no-install-recommends", ...apt]],
      needsSudo: !isRoot,
    },
    { manager: "brew", commands: [["install", ...brew]], needsSudo: false },
    ...(conda ? ["micromamba", "mamba", "conda"].map((manager) => fromConda(manager, conda)) : []),
  ];
}

function canRun({ needsSudo }: Recipe): boolean {
  if (!needsSudo) return true;
  // Without a terminal, nobody is there to type a password.
  return process.stdin.isTTY ? Boolean(findProgram(["sudo"])) : spawnSync("sudo", ["-n", "true"]).status === 0;
}

function commandLines({ manager, commands, needsSudo }: Recipe): [string, ...string[]][] {
  return commands.map((words) => (needsSudo ? ["sudo", manager, ...words] : [manager, ...words]));
}

function asShellLine(recipe: Recipe): string {
  return commandLines(recipe)
    .map((words) => words.join(" "))
    .join(" && ");
}

function run(recipe: Recipe): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return commandLines(recipe).every(
    ([file, ...words]) => spawnSync(file, words, { stdio: "inherit", env }).status === 0,
  );
}

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await new Promise<string>((resolve) => {
    // Ctrl-C and Ctrl-D close the prompt, which counts as "no".
    terminal.once("close", () => resolve("no"));
    terminal.question(`${question} [Y/n] `, resolve);
  });
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}
