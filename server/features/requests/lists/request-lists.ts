import type { Reader } from "../../../runtime/actions/access";
import { listed, type RequestRow } from "./request-row";
import { type Listing, type ListPage, pageOf } from "./selection";

export interface CopyItem extends RequestRow {
  copiedAt: string;
  unread: boolean;
}

/** The requests that the reader started, or all that they administer. */
export async function requestList(
  reader: Reader,
  list: "mine" | "all",
  listing: Listing,
): Promise<ListPage<RequestRow>> {
  const page = await pageOf(reader, list, listing);
  return { ...page, items: await listed(reader.unit, reader.me, page.items, (_, { row }) => row, listing) };
}

export async function copiedList(reader: Reader, listing: Listing): Promise<ListPage<CopyItem>> {
  const page = await pageOf(reader, "copied", listing);
  const items = await listed(
    reader.unit,
    reader.me,
    page.items,
    ({ at, unread }, { row }) => ({
      ...row,
      copiedAt: at.toISOString(),
      unread,
    }),
    listing,
  );
  return { ...page, items };
}
