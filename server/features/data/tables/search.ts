import { z } from "zod";
import type { Values } from "../../../core/definition/primitives";
import { matcherOf } from "../../../core/definition/table-match";
import { forward, type Page } from "../../../runtime/paging";
import { invalidInput } from "../../../runtime/refusals";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { allRows, type CachedRow, placeOf } from "./row-cache";
import { foldForSearch, sortKeyOf } from "./row-text";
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

/** From best to worst. */
const ranks = { isKeyOrLabel: 0, beginsKeyOrLabel: 1, inKeyOrLabel: 2, elsewhere: 3 };

/** The rows that have every word of `q` somewhere in their text: the best matches first, and then by key. */
export async function searchRows(unit: UnitOfWork, table: Table, search: Search): Promise<Page<Values>> {
  const { limit, q = "", where = {}, cursor, retired = false } = search;
  const unknown = Object.keys(where).find((key) => !table.columns.some((column) => column.key === key));
  if (unknown !== undefined)
    throw invalidInput([{ path: `where.${unknown}`, message: "The table has no such column" }]);

  const rows = await allRows(unit, table);
  const matches = Object.keys(where).length > 0 ? matcherOf(table, where) : undefined;
  const phrase = foldForSearch(q);
  // The longest word is likely to rule out the most rows, so it is tried first.
  const words = [...new Set(phrase.match(/\S+/g))].sort((one, other) => other.length - one.length);
  const rankOf = rankerFor(phrase, words);
  const after = positionOf(rows, cursor);

  const byRank: CachedRow[][] = Object.values(ranks).map(() => []);
  let total = 0;
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place] as CachedRow;
    if (row.retired !== retired || !hasAll(row.text, words) || (matches && !matches(row.values))) continue;
    total++;
    const rank = rankOf(row.text);
    const found = byRank[rank] as CachedRow[];
    if (found.length <= limit && (rank > after.rank || (rank === after.rank && place >= after.place))) found.push(row);
  }

  const found = byRank.flat();
  const last = found.length > limit ? found[limit - 1] : undefined;
  const items = found.slice(0, limit).map(({ values }) => structuredClone(values));
  return { items, total, nextCursor: last ? `${rankOf(last.text)}_${last.key}` : null };
}

function hasAll(text: string, words: string[]): boolean {
  for (const word of words) if (!text.includes(word)) return false;
  return true;
}

/** Ranks the text of a row that has all the words. `searchTextOf` describes its layout. */
function rankerFor(phrase: string, words: string[]): (text: string) => number {
  if (!phrase) return () => ranks.isKeyOrLabel;
  const [whole, start] = [`\n${phrase}\n`, `\n${phrase}`];
  return (text) => {
    if (text.includes(start)) return text.includes(whole) ? ranks.isKeyOrLabel : ranks.beginsKeyOrLabel;
    const end = text.indexOf("\t");
    return words.every((word) => text.indexOf(word) < end) ? ranks.inKeyOrLabel : ranks.elsewhere;
  };
}

/** Where the next page begins. A cursor names the last row, so rows that are added meanwhile do not shift it. */
function positionOf(rows: readonly CachedRow[], cursor: Search["cursor"]): { rank: number; place: number } {
  if (!cursor) return { rank: 0, place: 0 };
  const key = cursor.slice(2);
  const place = placeOf(rows, sortKeyOf(key));
  return { rank: Number(cursor[0]), place: rows[place]?.key === key ? place + 1 : place };
}
