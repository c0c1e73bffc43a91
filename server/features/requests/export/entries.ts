import { readerOf } from "../../../runtime/actions/access";
import type { Place } from "../../../runtime/paging";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact } from "../../../runtime/transaction/unit-of-work";
import type { Filter, ListName } from "../lists/filter";
import { type Listed, listed } from "../lists/request-row";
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

const pageSize = 250;

/** A whole list, each page read in a transaction of its own, so that a slow download holds none open. */
export async function* pagesOf(runtime: Runtime, { username, list, filter }: Wanted): AsyncGenerator<Entry[]> {
  let cursor: Place | undefined;
  do {
    const page = await transact(
      runtime,
      async (unit) => {
        const reader = await readerOf(unit, username);
        const rows = await (await select(reader, list, filter)).rows({ limit: pageSize, cursor });
        return listed(unit, reader.me, rows, (own, seen): Entry => ({ ...seen, own }));
      },
      { readOnly: true },
    );
    cursor = page[pageSize - 1]?.own;
    yield page;
  } while (cursor);
}
