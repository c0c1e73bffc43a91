import type { Reader } from "../../../runtime/actions/access";
import { cursorAt } from "../../../runtime/paging";
import { invalidInput } from "../../../runtime/refusals";
import type { ListName } from "./filter";
import { type Listed, listed, listedWhole } from "./request-row";
import { type Listing, type ListPage, type ListRow, pageOf } from "./selection";

/** How much JSON the large forms on one page may add up to. */
const maxFormsLength = 8_000_000;

/** A page of one of the reader's lists. With large forms it may hold fewer rows than `limit`, and still have a next. */
export async function listPage<List extends ListName, Item>(
  reader: Reader,
  list: List,
  listing: Listing,
  itemOf: (row: ListRow<List>, listed: Listed) => Item,
): Promise<ListPage<Item>> {
  const { unit, me } = reader;
  const { items: rows, ...page } = await pageOf(reader, list, listing);
  if (!listing.withForm) return { ...page, items: await listed(unit, me, rows, itemOf) };

  const { items, taken } = await listedWhole(unit, me, rows, itemOf, maxFormsLength);
  if (taken === rows.length) return { ...page, items };
  // A caller that counts pages would skip the rows that a short page leaves out.
  if (listing.offset !== undefined) {
    const message = `The forms on this page are too large to send together. Ask for at most ${taken} rows`;
    throw invalidInput([{ path: "limit", message }]);
  }
  return { ...page, items, nextCursor: cursorAt(rows[taken - 1] as ListRow<List>) };
}
