import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/scripts/chromium";

// There is no shared server: each test file starts its own with `launchAssent`.
export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/build.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    locale: "en-US",
    actionTimeout: 30_000,
    // Tracing every test slows it down a great deal. `--trace on` records a failure that needs more than this.
    screenshot: "only-on-failure",
    launchOptions: await launchOptions(),
  },
});
