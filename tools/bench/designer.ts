import type { Locator, Page } from "@playwright/test";
import type { Flow } from "../../server/core/definition/flow";
import { clientOf, launchAssent } from "../../tests/support/launch";
import { sketch } from "../../tests/support/sketch";
import { openBrowser, signIn, spread, timeUntil } from "./browser";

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

const shows = (text: string): string => `document.querySelector("[role=application]").textContent.includes("${text}")`;

async function measure(page: Page): Promise<Record<string, number[]>> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const times: Record<string, number[]> = {};
  const note = (edit: string, ms: number): unknown => (times[edit] = [...(times[edit] ?? []), ms]);
  for (let round = 0; round < rounds; round++) {
    await button("Add a step after Start").click();
    const item = page.getByRole("menuitem", { name: "Approval" });
    note("Insert a step", await timeUntil(page, "click", shows("Approval 1"), () => item.click()));
    await page.getByLabel("Title", { exact: true }).fill("Typed");
    note("Type a letter", await timeUntil(page, "keydown", shows("Typedx"), () => page.keyboard.press("x")));
    note("Delete a step", await timeUntil(page, "click", `!${shows("Typedx")}`, () => button("Delete").click()));
    note("Undo", await timeUntil(page, "click", shows("Typedx"), () => button("Undo").click()));
    note("Redo", await timeUntil(page, "click", `!${shows("Typedx")}`, () => button("Redo").click()));
  }
  return times;
}

const assent = await launchAssent();
const browser = await openBrowser();
try {
  const { directory, processDesign } = clientOf(assent);
  const content = largeFlow();
  await directory.savePerson.mutate({ username: "ada", name: "Ada", access: "administrator" });
  const { id } = await processDesign.save.mutate({ name: content.name, title: content.title, content });
  const page = await signIn(browser, assent, "ada");
  await page.goto(`/design/${id}`);

  const results = Object.entries(await measure(page)).map(([edit, times]) => ({ edit, ...spread(times) }));
  console.log(`Edits to a flow of ${content.nodes.length} nodes, ${rounds} of each. The target is ${targetMs} ms.`);
  console.table(results);
  if (results.some(({ medianMs }) => medianMs > targetMs)) process.exitCode = 1;
} finally {
  await browser.close();
  await assent.stop();
}
