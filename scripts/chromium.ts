import { existsSync } from "node:fs";
import { type Requirement, requireProgram } from "../server/machine/install";
import { findProgram } from "../server/machine/programs";
import { SetupError } from "../server/machine/setup-error";

const MAC_BROWSERS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

const chromium: Requirement = {
  name: "Chromium",
  find: () =>
    findProgram(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]) ??
    MAC_BROWSERS.find(existsSync),
  apt: ["chromium", "fonts-noto-cjk"],
  brew: ["--cask", "chromium"],
  otherwise: "set ASSENT_CHROMIUM to the path of Chromium or Chrome",
};

export async function requireChromium(): Promise<string> {
  const named = process.env.ASSENT_CHROMIUM;
  if (named && !existsSync(named)) throw new SetupError(`ASSENT_CHROMIUM is ${named}, which does not exist.`);
  return named || requireProgram(chromium);
}
