import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { administrator, designer } from "../demo/company";
import { packageRoot } from "../server/machine/package-root";
import { launchAssent } from "../server/testing/launch";
import { launchOptions } from "./chromium";

/** The README's pictures: who is signed in, and what they do before each is taken. */
const scenes: Record<string, [username: string, arrange: (page: Page) => Promise<void>]> = {
  inbox: [
    "paul",
    async (page) => {
      await page.goto("/");
      await page.getByRole("main").getByRole("link", { name: "Expense claim" }).first().click();
      await page.getByRole("tab", { name: "Timeline" }).waitFor();
    },
  ],
  designer: [
    designer,
    async (page) => {
      await page.goto("/flows");
      await page.getByRole("listitem").filter({ hasText: "Purchase" }).getByRole("button", { name: "Edit" }).click();
      await page.getByRole("tab", { name: "Flow" }).click();
    },
  ],
  trace: [
    administrator,
    async (page) => {
      await page.goto("/admin/requests?flow=purchase&state=rejected");
      await page.getByRole("main").getByRole("listitem").getByRole("link").first().click();
      await page.getByRole("tab", { name: "Service calls" }).click();
    },
  ],
};

async function signedIn(browser: Browser, baseURL: string, username: string): Promise<Page> {
  const page = await browser.newPage({ baseURL, locale: "en-US", viewport: { width: 1280, height: 780 } });
  await page.request.post("/api/auth/demo/sign-in", { data: { username }, headers: { origin: baseURL } });
  return page;
}

const options = await launchOptions();
const assent = await launchAssent({ demo: true });
try {
  const browser = await chromium.launch(options);
  for (const [name, [username, arrange]] of Object.entries(scenes)) {
    const page = await signedIn(browser, assent.url, username);
    await arrange(page);
    await page.getByRole("status", { name: "Loading" }).waitFor({ state: "detached" });
    const path = join(packageRoot, "docs", "images", `${name}.png`);
    await page.screenshot({ path, animations: "disabled" });
    console.log(`Wrote ${path}`);
  }
  await browser.close();
} finally {
  await assent.stop();
}
