import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "@playwright/test";
import { migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { packageRoot } from "../../server/machine/package-root";
import { clientOf, type LaunchedAssent, launchAssent } from "../../tests/support/launch";
import { openBrowser, signIn, spread, timeUntil } from "./browser";
import { cast, flowNames, generateCompany } from "./company";

const budgets = { approveMs: 150, inboxKb: 250 };
const [loads, approvals] = [3, 20];

const { values } = parseArgs({ options: { tenth: { type: "boolean" } } });
const scale = values.tenth ? { people: 2_000, tasks: 100_000 } : { people: 20_000, tasks: 1_000_000 };

/** These are opened by the person with the most tasks, and the others by an administrator. */
const personal = ["/", "/done", "/copied", "/notices"];

/** Every page of the app, with an address that shows something. */
async function screensOf(assent: LaunchedAssent): Promise<[route: string, address: string][]> {
  const { directory, processDefine, processDesign, processInstance, webhook } = clientOf(assent);
  const flow = flowNames[0] as string;
  const { id: version, content } = await processDefine.getLastByName.query({ name: flow });
  const draft = await processDesign.save.mutate({ name: flow, title: content.title, content });
  const [request] = (await processInstance.all.query({ state: "completed" })).items;
  const hook = await webhook.create.mutate({ url: `${assent.url}/api/health`, flows: ["none"] });
  const addresses: Record<string, string> = {
    "/admin/webhooks/[id]": `/admin/webhooks/${hook.id}`,
    "/design/[id]": `/design/${draft.id}`,
    "/design/compare": `/design/compare?flow=${flow}`,
    "/flows/version/[id]": `/flows/version/${version}`,
    "/new/[flow]": `/new/${flow}`,
    "/requests/[id]": `/requests/${request?.id}`,
    "/requests/[id]/print": `/requests/${request?.id}/print`,
    "/welcome": (await directory.signInLink.mutate({ username: cast.member })).path,
  };
  return readdirSync(join(packageRoot, "app"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith("page.tsx"))
    .map((path) => `/${path}`.replace(/\/\(\w+\)|\/page\.tsx$/g, "") || "/")
    .sort()
    .map((route) => [route, addresses[route] ?? route]);
}

/** Notes the last moment at which a page came to have its heading and no placeholder. */
const watchLoading = `
  new MutationObserver(() => {
    const isReady = document.querySelector("h1") && !document.querySelector("[role=status][aria-label=Loading]");
    window.readyAt = isReady ? (window.readyAt ?? performance.now()) : undefined;
  }).observe(document, { childList: true, subtree: true })`;

/** From asking for the address to a whole screen. */
async function timeLoad(page: Page, address: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(address);
  // One placeholder may give way to another a moment later.
  // The page's policy forbids the `eval` with which `waitForFunction` polls.
  const readyAt = await page.evaluate<number>(`new Promise(function look(resolve) {
    window.readyAt ? resolve(window.readyAt) : setTimeout(look, 50, resolve);
  })`);
  if (await page.getByText("This could not be loaded").count()) throw new Error(`${address} could not be loaded`);
  return readyAt;
}

/** From the click that confirms an approval to the frame that shows the next request, with the dialog gone. */
async function timeApprovals(page: Page): Promise<number[]> {
  await page.goto("/");
  await page.getByRole("main").getByRole("listitem").getByRole("link").first().click();
  const times: number[] = [];
  while (times.length < approvals) {
    await page.getByRole("article").getByRole("button", { name: "Approve" }).click();
    const confirm = page.getByRole("dialog").getByRole("button", { name: "Approve" });
    // Pause as a reader would, which also lets the refresh after the last decision finish.
    await confirm.hover();
    await page.waitForTimeout(500);
    const heading = `document.querySelector("article h2")?.textContent`;
    const before = JSON.stringify(await page.evaluate(heading));
    const shown = `(${heading} ?? ${before}) !== ${before} && !document.querySelector("[role=dialog]")`;
    times.push(await timeUntil(page, "click", shown, () => confirm.click()));
  }
  return times;
}

function scriptKb(page: Page): Promise<number> {
  return page.evaluate(`Math.round(performance.getEntriesByType("resource")
    .reduce((bytes, file) => bytes + (file.name.endsWith(".js") ? file.encodedBodySize : 0), 0) / 1000)`);
}

console.log(`Making a company of ${scale.people} people and ${scale.tasks} tasks`);
const server = await startThrowawayServer({});
await migrate(server.url);
await generateCompany(server.url, scale);
const assent = await launchAssent({
  env: { DATABASE_URL: server.url, ASSENT_SECRET: "nothing is sealed in this benchmark" },
});
const browser = await openBrowser();
try {
  const busy = await signIn(browser, assent, cast.busy);
  const administrator = await signIn(browser, assent, cast.administrator);
  for (const page of [busy, administrator]) await page.addInitScript(watchLoading);

  const screens = [];
  for (const [route, address] of await screensOf(assent)) {
    const page = personal.includes(route) ? busy : administrator;
    const times: number[] = [];
    while (times.length <= loads) times.push(await timeLoad(page, address));
    const [first = 0, ...later] = times;
    screens.push({ route, firstMs: Math.round(first), ...spread(later), scriptKb: await scriptKb(page) });
  }
  console.log(`Each screen loaded afresh: a first time, and then ${loads} times with its scripts cached.`);
  console.table(screens.toSorted((one, other) => other.medianMs - one.medianMs));

  const { medianMs, slowestMs } = spread(await timeApprovals(busy));
  const inboxKb = screens.find(({ route }) => route === "/")?.scriptKb ?? 0;
  console.log(
    `Approve to the next request: median ${medianMs} ms, slowest ${slowestMs} ms (budget ${budgets.approveMs})`,
  );
  console.log(`The inbox's script: ${inboxKb} kB compressed (budget ${budgets.inboxKb})`);
  if (medianMs > budgets.approveMs || inboxKb > budgets.inboxKb) process.exitCode = 1;
} finally {
  await browser.close();
  await assent.stop();
  await server.stop();
}
