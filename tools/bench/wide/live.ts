import { once } from "node:events";
import { type ClientRequest, get } from "node:http";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { openBrowser, signIn } from "../browser";
import { cast, flowNames } from "../company";
import { callerOf, type Figure, percentile, samples, timeMs } from "./timing";

/** Opens a subscription for each of the first people, and gives the way to close them. */
export async function subscribe({ url, adminKey }: LaunchedAssent, count: number): Promise<() => void> {
  const open: ClientRequest[] = [];
  while (open.length < count) {
    const headers = { authorization: `Bearer ${adminKey}`, "assent-act-as": `u${2 + (open.length % 1_990)}` };
    const request = get(`${url}/api/trpc/live.changes`, { headers });
    open.push(request);
    const [response] = await once(request, "response");
    if (response.statusCode !== 200) throw new Error(`A subscription was answered ${response.statusCode}`);
    await once(response.on("error", () => {}).resume(), "data");
  }
  return () => {
    for (const request of open) request.destroy();
  };
}

/** From sending a request to its row in the manager's browser. */
export async function live(assent: LaunchedAssent): Promise<Figure[]> {
  const [call, browser, unsubscribe] = [callerOf(assent), await openBrowser(), await subscribe(assent, 2_000)];
  try {
    const page = await signIn(browser, assent, cast.manager);
    await page.goto("/?sort=newest");
    await page.getByRole("main").getByRole("listitem").first().waitFor();
    const times = await samples(20, async (turn) => {
      await page.waitForTimeout(1_000);
      const subject = `Live ${turn} of many`;
      const start = { flow: flowNames[0], form: { subject } };
      await page.evaluate(`void (window.shown = new Promise((resolve) => {
        const look = () => document.querySelector("main").textContent.includes("${subject}") ? resolve() : requestAnimationFrame(look);
        look();
      }))`);
      return timeMs(() =>
        Promise.all([
          call(`${cast.manager}0`, "processInstance.startAndExecute", start),
          page.evaluate("window.shown"),
        ]),
      );
    });
    const what = "a new task shows in a browser, with 2,000 subscriptions open";
    return [{ what, value: percentile(0.95, times), unit: "ms", budget: 250 }];
  } finally {
    unsubscribe();
    await browser.close();
  }
}
