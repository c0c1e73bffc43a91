import type { LaunchedAssent } from "../../../tests/support/launch";
import { cast } from "../company";
import { nameOf } from "../generating/vocabulary";
import { callerOf, type Figure, peakMb, timeMs } from "./timing";

/** Exports of two sizes, to show that memory does not follow them. */
export async function exporting(assent: LaunchedAssent): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const days of [25, 240]) {
    const filter = { from: new Date(Date.now() - days * 86_400_000).toISOString() };
    const { total } = await callerOf(assent)<{ total: number }>(cast.administrator, "processInstance.all", {
      ...filter,
      exactTotal: true,
    });
    const download = async (): Promise<void> => {
      const query = new URLSearchParams({ filter: JSON.stringify(filter) });
      const headers = { authorization: `Bearer ${assent.adminKey}` };
      const response = await fetch(`${assent.url}/api/export/all.xlsx?${query}`, { headers });
      if (!response.ok) throw new Error(`The export answered ${response.status}`);
      await response.body?.pipeTo(new WritableStream());
    };
    let ms = 0;
    const memory = await peakMb(assent, async () => {
      ms = await timeMs(download);
    });
    const what = `exporting ${total} requests to xlsx`;
    figures.push({ what, value: ms / 1_000, unit: "s" }, { what, value: memory, unit: "MB", budget: 400 });
  }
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
