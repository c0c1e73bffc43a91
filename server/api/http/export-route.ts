import { DateTime } from "luxon";
import { z } from "zod";
import { locales } from "../../core/locale";
import { timeZone as knownZone } from "../../features/people/directory/calendar";
import { ExportTable } from "../../features/requests/export/columns";
import { type ExportEntry, pagesOf } from "../../features/requests/export/entries";
import { filters, listName } from "../../features/requests/lists/filter";
import { unparsable } from "../../runtime/refusals";
import { checkStorable } from "../routers/storable";
import { Download } from "./download";
import type { PlainCall } from "./plain-route";

export const exportPath = "/api/export/";

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("The filter must be JSON");
    return z.NEVER;
  }
});

const address = z.strictObject({
  list: listName,
  format: z.enum(["xlsx", "csv"]),
  filter: json.default({}),
  locale: z.enum(locales).default("en"),
  timeZone: knownZone.optional(),
});

/** `GET /api/export/<list>.<format>` */
export async function exportList({ runtime, username, request, response }: PlainCall): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? "", "http://assent");
  const [name, extension] = pathname.slice(exportPath.length).split(".");
  const sent = parsed(address, { ...Object.fromEntries(searchParams), list: name, format: extension });
  checkStorable(sent.filter);
  const { list, format, locale, timeZone = (await runtime.directory.recent()).calendar.timeZone } = sent;
  const filter = parsed(filters[list], sent.filter);
  // Leave out requests that arrive during the export, since they might need a column that the file lacks.
  const wanted = { username, list, filter: { timeZone, ...filter, asOf: new Date(runtime.now()) } };

  const download = new Download(response);
  async function* read<Result>(each: (page: ExportEntry[]) => Iterable<Result>): AsyncGenerator<Result> {
    for await (const page of pagesOf(runtime, wanted)) yield* each(page);
  }

  // The columns come first in a file, but depend on all its rows. Reading the list twice keeps none in memory.
  const table = new ExportTable(list, { locale, timeZone });
  for await (const entry of download.paced(read((page) => page))) table.makeRoomFor(entry);

  const today = DateTime.fromMillis(runtime.now(), { zone: timeZone }).toISODate();
  const rows = read((page) => table.batchesOf(page));
  await download.send(`assent-${list}-${today}`, format, table.columns, rows);
}

function parsed<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(input);
  if (error) throw unparsable(error);
  return data;
}
