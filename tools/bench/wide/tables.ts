import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { formats } from "../../../server/features/spreadsheets/formats";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { nameOf } from "../generating/vocabulary";
import { poster } from "../peers/http";
import { type Figure, peakMb, percentile, samples, timeMs } from "./timing";

const rowCount = 200_000;
const columns = [
  { key: "code", label: "Code", type: "text" },
  { key: "name", label: "Name", type: "text", required: true },
  { key: "city", label: "City", type: "text" },
  { key: "country", label: "Country", type: "text" },
  { key: "limit", label: "Limit", type: "money", currency: "EUR" },
  { key: "since", label: "Since", type: "date" },
];
const trades = ["Steel", "Logistics", "Paper", "Software", "Catering", "钢铁有限公司", "物流有限公司"];
const cities = ["Leeds", "Köln", "Lyon", "Osaka", "上海", "深圳", "Porto", "Austin", "Pune", "Gdańsk", "Perth"];

function cellsOf(n: number): string[] {
  const since = new Date(Date.UTC(2015, 0, 1 + (n % 4_000))).toISOString().slice(0, 10);
  const name = `${nameOf(n)} ${trades[n % trades.length]} ${n % 997}`;
  return [`SUP-${n}`, name, `${cities[n % cities.length]}`, `C${n % 40}`, `${(n * 37) % 90_000}.50`, since];
}

/** A table of 200,000 suppliers: filling it in each way, searching it, and changing one row. */
export async function tables(assent: LaunchedAssent): Promise<Figure[]> {
  const post = poster(assent.url);
  const call = (procedure: string, input: object): Promise<unknown> =>
    post(`/api/trpc/table.${procedure}`, input, { authorization: `Bearer ${assent.adminKey}` });
  const lines = Array.from({ length: rowCount }, (_, n) => cellsOf(n));
  const figures: Figure[] = [];

  async function timed(what: string, procedure: string, input: object, budget?: number): Promise<void> {
    let ms = 0;
    const memory = await peakMb(assent, async () => {
      ms = await timeMs(() => call(procedure, input));
    });
    figures.push({ what, value: ms / 1_000, unit: "s", budget }, { what, value: memory, unit: "MB" });
  }

  async function fill(table: string, what: string, procedure: string, input: object): Promise<void> {
    await call("save", { name: table, title: table, key: "code", label: "name", columns });
    await timed(what, procedure, { table, ...input }, 20);
  }

  async function fileOf(format: keyof typeof formats): Promise<string> {
    const headings = columns.map(({ label, type }) => ({
      title: label,
      kind: ({ money: "number", date: "date" } as const)[type],
    }));
    return (await buffer(Readable.from(formats[format].write(headings, Readable.from([lines]))))).toString("base64");
  }

  const table = "suppliers";
  const file = await fileOf("csv");
  await fill(table, "importing 200,000 rows from CSV", "importFile", { file });
  await timed("the first search, which loads the table", "rows", { table, q: "steel" });

  /** Each search is for what has been typed so far, from one character to all. */
  const typing = (text: string, turn: number): string => text.slice(0, 1 + (turn % text.length));
  const searches: Record<string, (cells: string[], turn: number) => object> = {
    "a key": ([code = ""], turn) => ({ q: typing(code, turn) }),
    "a name, half of them Chinese": ([, name = ""], turn) => ({ q: typing(name, turn) }),
    "a name within one country": ([, name = "", , country], turn) => ({ q: typing(name, turn), where: { country } }),
    "nothing, within one country": ([, , , country]) => ({ where: { country } }),
  };
  for (const [what, searchOf] of Object.entries(searches)) {
    const times = await samples(200, (turn) =>
      timeMs(() => call("rows", { table, limit: 30, ...searchOf(cellsOf((turn * 7_919) % rowCount), turn) })),
    );
    figures.push({
      what: `searching for ${what}, 95th percentile`,
      value: percentile(0.95, times),
      unit: "ms",
      budget: 30,
    });
  }

  const changes = await samples(20, (turn) =>
    timeMs(async () => {
      await call("putRows", { table, rows: [{ code: `SUP-${turn * 1_000}`, name: `Renamed ${turn}` }] });
      await call("rows", { table, q: `Renamed ${turn}` });
    }),
  );
  figures.push({
    what: "changing one row, and the next search",
    value: percentile(0.5, changes),
    unit: "ms",
    budget: 50,
  });

  await timed("previewing the file again", "previewFile", { table, file, replace: true });
  const rows = lines.map((cells) => Object.fromEntries(columns.map(({ key }, place) => [key, cells[place]])));
  const changed = rows.map((row) => ({ ...row, limit: "1.00" }));
  await timed("changing all 200,000 rows with putRows", "putRows", { table, rows: changed }, 20);
  await fill("sent", "adding 200,000 rows with putRows", "putRows", { rows });
  await fill("workbook", "importing 200,000 rows from xlsx", "importFile", { file: await fileOf("xlsx") });
  return figures;
}
