import { Prisma } from "../../../db/generated/client";
import type { Reader } from "../../../runtime/actions/access";
import type { ListPosition } from "../../../runtime/paging";
import type { Filter, ListName } from "../lists/filter";
import { type Listed, listedWhole } from "../lists/request-row";
import { type ListRow, select } from "../lists/selection";
import { asReader, type Exporter, pagesFrom } from "./read-ahead";

const { sql } = Prisma;

export interface ExportQuery extends Exporter {
  list: ListName;
  filter: Filter;
}

/** One row of a list. `own` is what the list adds to the request. */
export interface ExportEntry extends Listed {
  own: ListPosition & Partial<ListRow<"done"> & ListRow<"copied">>;
}

/** A page ends at either limit: its rows, or the JSON of its large forms. */
export const page = { rows: 500, length: 4_000_000 };

export function pagesOf({ list, filter, ...exporter }: ExportQuery): AsyncGenerator<ExportEntry[]> {
  return pagesFrom(exporter, async (reader, cursor?: ListPosition) => {
    const rows = await (await select(reader, list, filter)).rows({ limit: page.rows, cursor });
    const entryOf = (own: ExportEntry["own"], seen: Listed): ExportEntry => ({ ...seen, own });
    const { items, taken } = await listedWhole(reader.unit, reader.me, rows, entryOf, page.length);
    return { items, next: taken < rows.length || taken === page.rows ? rows[taken - 1] : undefined };
  });
}

/**
 * A file's columns come first, but depend on all its rows. This gives one request for each set of columns that the
 * list's requests have, so that the file can begin without reading them all.
 */
export async function* samplesOf(query: ExportQuery): AsyncGenerator<Listed[]> {
  const rows = await asReader(query, (reader) => sampleIds(reader, query));
  yield* pagesFrom(query, async ({ unit, me }, from: number = 0) => {
    const some = rows.slice(from, from + page.rows);
    const { items, taken } = await listedWhole(unit, me, some, (_, listed) => listed, page.length);
    return { items, next: from + taken < rows.length ? from + taken : undefined };
  });
}

/** Requests have the same columns if they agree in their definition, the reader's rights, and any undeclared keys. */
async function sampleIds(reader: Reader, { list, filter }: ExportQuery): Promise<{ instanceId: bigint }[]> {
  const { unit, me } = reader;
  const { matches } = await select(reader, list, filter);
  const rights = sql`p.starter = ${me.username}, CASE WHEN p.insiders IS NOT NULL THEN
    ARRAY(SELECT key FROM jsonb_each(p.insiders) WHERE NOT value ? ${me.username}) END`;
  const keys = sql`
    CASE WHEN p.define_id IN (
      SELECT id FROM process_define WHERE content ->> 'otherValues' = 'keep' OR cardinality(children) > 0)
    THEN ARRAY(SELECT jsonb_object_keys(coalesce(form_values, large_values)) FROM request_text WHERE instance_id = p.id) END`;
  const [first, order] = filter.sort === "oldest" ? ["min", "ASC"] : ["max", "DESC"];
  return unit.tx.$queryRaw`
    SELECT ${Prisma.raw(first)}(p.id) AS "instanceId" ${matches}
    GROUP BY p.define_id, p.subflows::text, ${keys} ${me.access === "administrator" ? Prisma.empty : sql`, ${rights}`}
    ORDER BY 1 ${Prisma.raw(order)}`;
}
