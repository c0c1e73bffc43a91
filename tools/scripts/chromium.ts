import { existsSync } from "node:fs";
import type { LaunchOptions } from "@playwright/test";
import { type Requirement, requireProgram } from "../../server/machine/install";
import { findProgram } from "../../server/machine/programs";
import { SetupError } from "../../server/machine/setup-error";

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

const unwantedFeatures = [
  // Each window would load its address bar's popups as pages, which takes longer than loading Assent.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"],
  // This list replaces Playwright's own, so it repeats those that use the network or delay a page.
  ...["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"],
  ...["DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"],
];

/** For tests, benchmarks and screenshots: the machine's Chromium, doing nothing in the background. */
export async function launchOptions(): Promise<LaunchOptions> {
  return {
    executablePath: await requireChromium(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-first-run",
      `--disable-features=${unwantedFeatures}`,
    ],
  };
}
