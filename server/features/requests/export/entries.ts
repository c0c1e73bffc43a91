import { readerOf } from "../../../runtime/actions/access";
import type { ListPosition } from "../../../runtime/paging";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact } from "../../../runtime/transaction/unit-of-work";
import type { Filter, ListName } from "../lists/filter";
import { type Listed, listedWhole } from "../lists/request-row";
import { type ListRow, select } from "../lists/selection";

export interface ExportQuery {
  username: string;
  list: ListName;
  filter: Filter;
}

/** One row of a list. `own` is what the list adds to the request. */
export interface ExportEntry extends Listed {
  own: ListPosition & Partial<ListRow<"done"> & ListRow<"copied">>;
}

/** A page ends at either limit: its rows, or the JSON of its large forms. */
const page = { rows: 250, length: 4_000_000 };

/** A whole list, each page read in a transaction of its own, so that a slow download holds none open. */
export async function* pagesOf(
  runtime: Runtime,
  { username, list, filter }: ExportQuery,
): AsyncGenerator<ExportEntry[]> {
  let cursor: ListPosition | undefined;
  do {
    const { items, next } = await transact(
      runtime,
      async (unit) => {
        const reader = await readerOf(unit, username);
        const rows = await (await select(reader, list, filter)).rows({ limit: page.rows, cursor });
        const entryOf = (own: ExportEntry["own"], seen: Listed): ExportEntry => ({ ...seen, own });
        const { items, taken } = await listedWhole(unit, reader.me, rows, entryOf, page.length);
        return { items, next: taken < rows.length || taken === page.rows ? rows[taken - 1] : undefined };
      },
      { readOnly: true },
    );
    cursor = next;
    yield items;
  } while (cursor);
}
