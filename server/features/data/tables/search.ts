import { z } from "zod";
import type { Json, Values } from "../../../core/definition/primitives";
import { matcherOf } from "../../../core/definition/table-match";
import { cut, forward, type Page } from "../../../runtime/paging";
import { invalidInput } from "../../../runtime/refusals";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { allRows, type CachedRow, placeOf, sortKeyOf } from "./row-cache";
import { blocksOf, foldForSearch, ranks } from "./search-index";
import type { Table } from "./table";

export const rowSearch = {
  ...forward,
  q: z.string().max(200).optional(),
  /** Values by column, all of which a row must have. */
  where: z.record(z.string().max(100), z.json()).optional(),
  cursor: z
    .string()
    .regex(/^[0-3]_.{1,1000}$/s, "Send the nextCursor of the page before")
    .nullish(),
};

export interface Search {
  limit: number;
  q?: string;
  where?: Values;
  cursor?: string | null;
  /** Lists the retired rows in place of those in use. */
  retired?: boolean;
}

/** The rows that have every word of `q` somewhere in their text: the best matches first, and then by key. */
export async function searchRows(unit: UnitOfWork, table: Table, search: Search): Promise<Page<Values>> {
  const { limit, q = "", where = {}, cursor, retired = false } = search;
  const unknown = Object.keys(where).find((key) => !table.columns.some((column) => column.key === key));
  if (unknown !== undefined)
    throw invalidInput([{ path: `where.${unknown}`, message: "The table has no such column" }]);

  const rows = await allRows(unit, table);
  const filters = Object.entries(where).map(([column, value]) => {
    const matches = matcherOf(table, { [column]: value });
    return { column, matches: (cell: Json | undefined) => matches({ [column]: cell } as Values) };
  });
  const phrase = foldForSearch(q);
  // The longest word is likely to rule out the most rows, so it is tried first.
  const words = [...new Set(phrase.match(/\S+/g))].sort((one, other) => other.length - one.length);
  const page = new BestRows(limit + 1, positionOf(rows, cursor));

  let [total, offset] = [0, 0];
  for (const block of await blocksOf(table, rows)) {
    const mask = block.maskOf(retired);
    for (const { column, matches } of filters) block.keepWithValue(mask, column, matches);
    for (const word of words) block.keepWithWord(mask, word);
    for (let row = 0; row < mask.length; row++) {
      if (mask[row] === 0) continue;
      total++;
      if (page.tooLow > 0) page.offer(block.rankOf(row, phrase, words, page.tooLow), offset + row);
    }
    offset += mask.length;
  }

  const found = page.found().map(({ rank, place }) => ({ rank, ...(rows[place] as CachedRow) }));
  const cutOff = cut(found, limit, ({ rank, key }) => `${rank}_${key}`);
  return { items: cutOff.rows.map(({ values }) => structuredClone(values)), total, nextCursor: cutOff.nextCursor };
}

interface Position {
  rank: number;
  place: number;
}

/** Collects the first few rows from a position on, by rank and then by place. They are offered in order of place. */
class BestRows {
  private readonly byRank: Position[][] = Object.values(ranks).map(() => []);
  /** A row of this rank or worse can no longer be among them, so it need not be ranked exactly. */
  tooLow = this.byRank.length;

  constructor(
    private readonly count: number,
    private readonly from: Position,
  ) {}

  offer(rank: number, place: number): void {
    const { from } = this;
    if (rank >= this.tooLow || rank < from.rank || (rank === from.rank && place < from.place)) return;
    if (this.byRank[rank]?.push({ rank, place }) === this.count) this.tooLow = rank;
  }

  found(): Position[] {
    return this.byRank.flat().slice(0, this.count);
  }
}

/** Where the next page begins. A cursor names the last row, so rows that are added meanwhile do not shift it. */
function positionOf(rows: readonly CachedRow[], cursor: Search["cursor"]): Position {
  if (!cursor) return { rank: 0, place: 0 };
  const key = cursor.slice(2);
  const place = placeOf(rows, sortKeyOf(key));
  return { rank: Number(cursor[0]), place: rows[place]?.key === key ? place + 1 : place };
}
