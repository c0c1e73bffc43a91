import { z } from "zod";
import type { Page } from "../../runtime/paging";
import type { FacadeCall } from "./action";
import { optional, text, whole } from "./arguments";
import { type ColumnValue, compare, filtersOf, holds, type JeeflowFilter, orderOf, unknownColumn } from "./filters";

const maxPageSize = 200;

export const paging = z.object({
  pageNum: optional(whole.pipe(z.int().min(1).max(1_000_000))).transform((number) => number ?? 1),
  pageSize: optional(whole.pipe(z.int().min(1).max(maxPageSize))).transform((size) => size ?? 10),
  orderBy: optional(text),
});

export type Paging = z.output<typeof paging>;

export interface Numbered<Row> extends Pick<Paging, "pageNum" | "pageSize"> {
  recordCount: number;
  totalPage: number;
  rows: Row[];
}

export function numbered<Row>({ pageNum, pageSize }: Paging, recordCount: number, rows: Row[]): Numbered<Row> {
  return { pageNum, pageSize, recordCount, totalPage: Math.ceil(recordCount / pageSize), rows };
}

export function offsetOf({ pageNum, pageSize }: Paging): number {
  return (pageNum - 1) * pageSize;
}

/** Reads every page of a list. Use it only for short lists, which their procedures load whole anyway. */
export async function everyItem<Item>(
  page: (window: { limit: number; cursor: string | null }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const next: Page<Item> = await page({ limit: maxPageSize, cursor });
    items.push(...next.items);
    cursor = next.nextCursor;
  } while (cursor);
  return items;
}

/** Filters and sorts rows in memory. Only the named columns may be used. */
export function filteredAndSorted<Column extends string, Row extends Record<Column, ColumnValue>>(
  { sent, clock }: FacadeCall,
  rows: Row[],
  columns: Column[],
  orderBy?: string,
): Row[] {
  function readerOf(argument: string, column: string): (row: Row) => ColumnValue {
    const key = columns.find((each) => `t.${each}` === column);
    if (!key) throw unknownColumn(argument, column, columns);
    return (row) => (key === "id" && /^\d+$/.test(`${row[key]}`) ? Number(row[key]) : row[key]);
  }
  function normal(filter: JeeflowFilter): JeeflowFilter {
    if (!filter.column.endsWith("Time")) return filter;
    return { ...filter, values: filter.values.map((time) => `${clock.show(clock.startOf(time, filter.argument))}`) };
  }

  const filters = filtersOf(sent).map((filter) => ({
    ...normal(filter),
    of: readerOf(filter.argument, filter.column),
  }));
  const order = orderOf(orderBy).map((term) => ({ ...term, of: readerOf("orderBy", term.column) }));
  return rows
    .filter((row) => filters.every((filter) => holds(filter, filter.of(row))))
    .sort((one, other) =>
      order.reduce((sign, { of, descending }) => sign || compare(of(one), of(other)) * (descending ? -1 : 1), 0),
    );
}

export function shortPage<Column extends string, Row extends Record<Column, ColumnValue>>(
  call: FacadeCall,
  window: Paging,
  rows: Row[],
  columns: Column[],
): Numbered<Row> {
  const found = filteredAndSorted(call, rows, columns, window.orderBy);
  return numbered(window, found.length, found.slice(offsetOf(window), offsetOf(window) + window.pageSize));
}
