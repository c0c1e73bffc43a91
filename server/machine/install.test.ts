import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../tests/support/scratch";
import { requireProgram } from "./install";
import { findProgram } from "./programs";

const user = vi.hoisted(() => ({ isRoot: true }));
vi.mock("./programs", async (original) =>
  Object.defineProperty({ ...(await original()), condaPrefix: "/conda" }, "isRoot", { get: () => user.isRoot }),
);
afterEach(() => vi.unstubAllEnvs());

const widget = {
  name: "Widget",
  find: () => findProgram(["widget"]),
  apt: ["widget-deb"],
  brew: ["widget-formula"],
  conda: "widget=2",
  otherwise: "set WIDGET",
};
const installs = ': > "$PATH/widget"';

/** A machine whose PATH holds only these fake programs. Gives the commands that were run. */
function machine(programs, { isRoot = true } = {}) {
  const folder = scratchFolder();
  const log = join(folder, "log");
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} $*" >> "${log}"\n${script}\n`, { mode: 0o755 });
  }
  vi.stubEnv("PATH", folder);
  user.isRoot = isRoot;
  return () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
}

test("a program that is there is not installed", async () => {
  const commands = machine({ widget: "", "apt-get": installs });

  expect(await requireProgram(widget)).toMatch(/\/widget$/);
  expect(commands()).toEqual([]);
});

test.each([
  ["apt-get", ["apt-get update", "apt-get install -y --no-install-recommends widget-deb"]],
  ["brew", ["brew install widget-formula"]],
  ["micromamba", ["micromamba create -y -p /conda/widget-2 --override-channels -c conda-forge widget=2"]],
])("%s installs a missing one", async (manager, expected) => {
  const commands = machine({ [manager]: installs });

  expect(await requireProgram(widget)).toMatch(/\/widget$/);
  expect(commands()).toEqual(expected);
});

test("anyone but root runs apt through sudo", async () => {
  const commands = machine({ "apt-get": installs, sudo: '[ "$1" = -n ] || "$@"' }, { isRoot: false });

  await requireProgram(widget);

  expect(commands()).toContain("sudo apt-get install -y --no-install-recommends widget-deb");
});

test("without the right to use apt, conda is used", async () => {
  const commands = machine({ "apt-get": installs, conda: installs }, { isRoot: false });

  await requireProgram(widget);

  expect(commands()).toEqual([expect.stringMatching(/^conda create/)]);
});

test("where sudo wants a password that nobody can type, the command is printed", async () => {
  machine({ "apt-get": installs, sudo: "exit 1" }, { isRoot: false });

  await expect(requireProgram(widget)).rejects.toThrow(
    "Widget is missing. Install it with:\n  sudo apt-get update && sudo apt-get install -y --no-install-recommends widget-deb\nOr set WIDGET.",
  );
});

test("with no package manager, each one's command is printed", async () => {
  machine({});

  await expect(requireProgram(widget)).rejects.toThrow(/one of:\n.*apt-get.*\n.*brew.*\n.*micromamba/);
});

test.each(["exit 1", "exit 0"])("an install that brings nothing (%s) is reported", async (script) => {
  machine({ brew: script });

  await expect(requireProgram(widget)).rejects.toThrow("Widget could not be installed");
});
