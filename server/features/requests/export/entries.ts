import { readerOf } from "../../../runtime/actions/access";
import type { Place } from "../../../runtime/paging";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact } from "../../../runtime/transaction/unit-of-work";
import type { Filter, ListName } from "../lists/filter";
import { type Listed, listedWhole } from "../lists/request-row";
import { type Row, select } from "../lists/selection";

export interface Wanted {
  username: string;
  list: ListName;
  filter: Filter;
}

/** One row of a list. `own` is what the list adds to the request. */
export interface Entry extends Listed {
  own: Place & Partial<Row<"done"> & Row<"copied">>;
}

/** A page ends at either limit: its rows, or the JSON of its large forms. */
const page = { rows: 250, length: 4_000_000 };

/** A whole list, each page read in a transaction of its own, so that a slow download holds none open. */
export async function* pagesOf(runtime: Runtime, { username, list, filter }: Wanted): AsyncGenerator<Entry[]> {
  let cursor: Place | undefined;
  do {
    const { items, next } = await transact(
      runtime,
      async (unit) => {
        const reader = await readerOf(unit, username);
        const rows = await (await select(reader, list, filter)).rows({ limit: page.rows, cursor });
        const entryOf = (own: Entry["own"], seen: Listed): Entry => ({ ...seen, own });
        const { items, taken } = await listedWhole(unit, reader.me, rows, entryOf, page.length);
        return { items, next: taken < rows.length || taken === page.rows ? rows[taken - 1] : undefined };
      },
      { readOnly: true },
    );
    cursor = next;
    yield items;
  } while (cursor);
}
