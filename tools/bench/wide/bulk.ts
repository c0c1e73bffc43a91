import type { Totals } from "../../../server/features/requests/views/totals";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { cast, flowNames } from "../company";
import { nameOf } from "../generating/vocabulary";
import { callerOf, type Figure, peakMb, timeMs } from "./timing";

/** Exports of a list in two sizes, to show that memory does not follow them, and of the largest flow's view. */
export async function exporting(assent: LaunchedAssent): Promise<Figure[]> {
  const call = callerOf(assent);
  const figures: Figure[] = [];
  async function time(what: string, file: string, query: Record<string, string>): Promise<void> {
    const headers = { authorization: `Bearer ${assent.adminKey}` };
    let [first, last] = [0, 0];
    const memory = await peakMb(assent, async () => {
      const began = performance.now();
      const response = await fetch(`${assent.url}/api/export/${file}?${new URLSearchParams(query)}`, { headers });
      if (!response.ok) throw new Error(`The export answered ${response.status}`);
      first = performance.now() - began;
      await response.body?.pipeTo(new WritableStream());
      last = performance.now() - began;
    });
    figures.push(
      { what: `beginning to export ${what}`, value: first / 1_000, unit: "s", budget: 1 },
      { what: `exporting ${what} to xlsx`, value: last / 1_000, unit: "s", budget: 10 },
      { what: `exporting ${what} to xlsx`, value: memory, unit: "MB", budget: 400 },
    );
  }

  for (const days of [25, 240]) {
    const filter = { from: new Date(Date.now() - days * 86_400_000).toISOString() };
    const input = { ...filter, exactTotal: true };
    const { total } = await call<{ total: number }>(cast.administrator, "processInstance.all", input);
    await time(`${total} requests`, "all.xlsx", { filter: JSON.stringify(filter) });
  }
  const [flow = ""] = flowNames;
  const { all } = await call<Totals>(cast.administrator, "view.totals", { flow });
  await time(`a view of ${all.count} requests`, "view/rows.xlsx", { flow });
  return figures;
}

export async function importing(assent: LaunchedAssent): Promise<Figure[]> {
  const rows = Array.from({ length: 20_000 }, (_, n) =>
    [`new${n}`, nameOf(n), `new${n}@example.com`, `Unit ${n % 200}`, n < 10 ? "" : `new${Math.floor(n / 10)}`].join(),
  );
  const file = Buffer.from(["Username,Name,Email,Department,Manager", ...rows].join("\n")).toString("base64");
  const ms = await timeMs(() => callerOf(assent)(cast.administrator, "directory.importFile", { file }));
  return [{ what: "importing 20,000 more people from CSV", value: ms / 1_000, unit: "s", budget: 10 }];
}
