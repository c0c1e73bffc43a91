import type { Reader } from "../../../runtime/actions/access";
import { listPage } from "./list-page";
import type { RequestRow } from "./request-row";
import type { Listing, ListPage } from "./selection";

export interface CopyItem extends RequestRow {
  copiedAt: string;
  unread: boolean;
}

/** The requests that the reader started, or all that they administer. */
export function requestList(reader: Reader, list: "mine" | "all", listing: Listing): Promise<ListPage<RequestRow>> {
  return listPage(reader, list, listing, (_, { row }) => row);
}

export function copiedList(reader: Reader, listing: Listing): Promise<ListPage<CopyItem>> {
  return listPage(reader, "copied", listing, ({ at, unread }, { row }) => ({
    ...row,
    copiedAt: at.toISOString(),
    unread,
  }));
}
