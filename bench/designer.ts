import { chromium, type Locator, type Page } from "@playwright/test";
import { createTRPCClient, httpLink } from "@trpc/client";
import { requireChromium } from "../scripts/chromium";
import type { Flow } from "../server/definition/flow";
import type { AppRouter } from "../server/routers/root";
import { launchAssent } from "../server/testing/launch";
import { sketch } from "../server/testing/sketch";

const targetMs = 100;
const rounds = 20;

/** 200 nodes: 22 stretches, each a step, a decision and a parallel block, with nine nodes in all. */
function largeFlow(): Flow {
  const paths = Array.from({ length: 22 }, (_, n) => {
    const next = n === 21 ? "end" : `a${n + 1}`;
    return [
      `a${n} > decision${n} > b${n} > fork${n} > d${n} > join${n} > ${next}`,
      `decision${n} > c${n} > fork${n} > e${n} > join${n}`,
      `fork${n} > f${n} > join${n}`,
    ];
  });
  const flow = sketch(["start > a0", ...paths.flat()].join(";"));
  const edges = new Map(flow.edges.map((edge) => [`${edge.from} ${edge.to}`, edge]));
  return { ...flow, edges: [...edges.values()] };
}

/** From the browser's receipt of the input to the first frame painted with `text` on the diagram, or without it. */
async function timed(
  page: Page,
  input: "click" | "keydown",
  text: string,
  present: boolean,
  act: () => Promise<void>,
): Promise<number> {
  // As text, because the functions that tsx compiles call helpers that a page does not have.
  await page.evaluate(`void (window.shown = new Promise((resolve) => {
    const diagram = document.querySelector("[role=application]");
    addEventListener("${input}", ({ timeStamp }) => {
      const look = () => {
        if (diagram.textContent.includes(${JSON.stringify(text)}) !== ${present}) return requestAnimationFrame(look);
        const painted = new MessageChannel();
        painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
        painted.port2.postMessage(0);
      };
      requestAnimationFrame(look);
    }, { capture: true, once: true });
  }))`);
  await act();
  return page.evaluate("window.shown");
}

async function measure(page: Page): Promise<Record<string, number[]>> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const times: Record<string, number[]> = {};
  const note = (edit: string, ms: number): unknown => (times[edit] = [...(times[edit] ?? []), ms]);
  for (let round = 0; round < rounds; round++) {
    await button("Add a step after Start").click();
    const item = page.getByRole("menuitem", { name: "Approval" });
    note("Insert a step", await timed(page, "click", "Approval 1", true, () => item.click()));
    await page.getByLabel("Title", { exact: true }).fill("Typed");
    note("Type a letter", await timed(page, "keydown", "Typedx", true, () => page.keyboard.press("x")));
    note("Delete a step", await timed(page, "click", "Typedx", false, () => button("Delete").click()));
    note("Undo", await timed(page, "click", "Typedx", true, () => button("Undo").click()));
    note("Redo", await timed(page, "click", "Typedx", false, () => button("Redo").click()));
  }
  return times;
}

const assent = await launchAssent({ demo: true });
const browser = await chromium.launch({
  executablePath: await requireChromium(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
try {
  const headers = { authorization: `Bearer ${assent.adminKey}` };
  const admin = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${assent.url}/api/trpc`, headers })] });
  const content = largeFlow();
  const { id } = await admin.processDesign.save.mutate({ name: content.name, title: content.title, content });

  const page = await browser.newPage({ baseURL: assent.url, locale: "en-US", viewport: { width: 1440, height: 900 } });
  await page.request.post("/api/auth/demo/sign-in", { data: { username: "nadia" }, headers: { origin: assent.url } });
  await page.goto(`/design/${id}`);

  const results = Object.entries(await measure(page)).map(([edit, times]) => {
    const sorted = times.map(Math.round).sort((left, right) => left - right);
    return { edit, medianMs: sorted[rounds / 2] ?? 0, slowestMs: sorted.at(-1) };
  });
  console.log(`Edits to a flow of ${content.nodes.length} nodes, ${rounds} of each. The target is ${targetMs} ms.`);
  console.table(results);
  if (results.some(({ medianMs }) => medianMs > targetMs)) process.exitCode = 1;
} finally {
  await browser.close();
  await assent.stop();
}
