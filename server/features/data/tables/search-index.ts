import type { TableColumn, TableDefinition } from "../../../core/definition/data-table";
import { memoised } from "../../../core/definition/memo";
import type { Json, Values } from "../../../core/definition/primitives";
import { paced } from "../../../runtime/pace";
import type { CachedRow } from "./row-cache";

// A search goes through every row. To make that quick, runs of rows are laid out in one string and a few typed arrays.
// Revisions share the blocks whose rows did not change, so changing one row rebuilds one block.

type Shape = Pick<TableDefinition, "key" | "label" | "columns">;

const blockRows = 1_024;

/** From best to worst. */
export const ranks = { isKeyOrLabel: 0, beginsKeyOrLabel: 1, inKeyOrLabel: 2, elsewhere: 3 };

/** Drops what nobody means to type exactly: letter case, accents, full-width forms and extra spaces. */
export function foldForSearch(text: string): string {
  if (!/[^!-~ ]|^ | $| {2}/.test(text)) return text.toLowerCase();
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return plain.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** A run of rows. A search narrows a `mask`, which has a 1 for each of them that still matches. */
export class Block {
  /** Three lines for each row: its key, its label, and its other text columns. */
  private readonly text: string;
  /** Where each of those lines begins, and then the end. */
  private readonly starts: Int32Array;
  private readonly retired: Uint8Array;
  /** For each column that has been filtered by: its distinct values, and each row's place among them. */
  private readonly columns = new Map<string, { distinct: (Json | undefined)[]; codes: Uint16Array }>();

  constructor(
    readonly rows: readonly CachedRow[],
    readonly shape: string,
    linesOf: (row: Values) => string[],
  ) {
    const lines = rows.flatMap(({ values }) => linesOf(values));
    this.text = lines.join("\n");
    this.starts = new Int32Array(lines.length + 1);
    for (const [place, line] of lines.entries()) this.starts[place + 1] = this.start(place) + line.length + 1;
    this.retired = Uint8Array.from(rows, ({ retired }) => Number(retired));
  }

  maskOf(retired: boolean): Uint8Array {
    const mask = this.retired.slice();
    if (!retired) for (let row = 0; row < mask.length; row++) mask[row] = 1 - (mask[row] as number);
    return mask;
  }

  keepWithValue(mask: Uint8Array, column: string, matches: (cell: Json | undefined) => boolean): void {
    const { distinct, codes } = this.encoded(column);
    const verdicts = distinct.map(matches);
    for (let row = 0; row < mask.length; row++) if (!verdicts[codes[row] as number]) mask[row] = 0;
  }

  keepWithWord(mask: Uint8Array, word: string): void {
    // One `indexOf` passes over all the rows that lie before the word's next occurrence.
    let found = -1;
    for (let row = 0; row < mask.length; row++) {
      if (mask[row] === 0) continue;
      if (found < this.start(3 * row)) found = this.text.indexOf(word, this.start(3 * row));
      if (found < 0) return void mask.fill(0, row);
      if (found >= this.start(3 * row + 3)) mask[row] = 0;
    }
  }

  /** The rank of a row that has all the words of the phrase. It gives `worst` for a row that is no better than that. */
  rankOf(row: number, phrase: string, words: string[], worst: number): number {
    if (!phrase) return ranks.isKeyOrLabel;
    let rank = worst;
    for (let line = 3 * row; line < 3 * row + 2; line++) {
      const isAsLong = this.start(line + 1) - this.start(line) - 1 === phrase.length;
      const candidate = isAsLong ? ranks.isKeyOrLabel : ranks.beginsKeyOrLabel;
      if (candidate < rank && this.beginsWith(line, phrase)) rank = candidate;
    }
    if (rank <= ranks.inKeyOrLabel) return rank;
    const naming = this.text.slice(this.start(3 * row), this.start(3 * row + 2));
    return words.every((word) => naming.includes(word)) ? ranks.inKeyOrLabel : Math.min(rank, ranks.elsewhere);
  }

  private beginsWith(line: number, phrase: string): boolean {
    const start = this.start(line);
    return this.text.charCodeAt(start) === phrase.charCodeAt(0) && this.text.startsWith(phrase, start);
  }

  private start(line: number): number {
    return this.starts[line] as number;
  }

  private encoded(column: string): { distinct: (Json | undefined)[]; codes: Uint16Array } {
    let encoded = this.columns.get(column);
    if (!encoded) {
      const places = new Map<Json | undefined, number>();
      const codes = Uint16Array.from(this.rows, ({ values: { [column]: value } }) => {
        if (!places.has(value)) places.set(value, places.size);
        return places.get(value) as number;
      });
      encoded = { distinct: [...places.keys()], codes };
      this.columns.set(column, encoded);
    }
    return encoded;
  }
}

/** By their first row, so that a block is dropped from memory with its rows. */
const blocks = new WeakMap<CachedRow, Block>();
const complete = new WeakMap<readonly CachedRow[], Block[]>();

/** A table's rows in blocks, of which it builds only those that are new. */
export async function blocksOf(table: Shape, rows: readonly CachedRow[]): Promise<Block[]> {
  const shape = JSON.stringify([table.key, table.label, table.columns]);
  const known = complete.get(rows);
  if (known?.[0]?.shape === shape) return known;

  const linesOf = linesFor(table);
  const yieldIfDue = paced();
  const result: Block[] = [];
  for (let from = 0; from < rows.length; ) {
    const first = rows[from] as CachedRow;
    let block = blocks.get(first);
    if (block?.shape !== shape || !block.rows.every((row, place) => row === rows[from + place])) {
      block = new Block(rows.slice(from, endOfBlock(rows, from)), shape, linesOf);
      blocks.set(first, block);
      await yieldIfDue();
    }
    result.push(block);
    from += block.rows.length;
  }
  complete.set(rows, result);
  return result;
}

/** A new block ends where an existing one begins. It may be twice the usual size, so that one more row adds no block. */
function endOfBlock(rows: readonly CachedRow[], from: number): number {
  for (let end = from + 1; end < from + 2 * blockRows; end++) {
    const row = rows[end];
    if (!row || blocks.has(row)) return end;
  }
  return from + blockRows;
}

function linesFor({ key, label, columns }: Shape): (row: Values) => string[] {
  const isText = ({ type }: TableColumn): boolean =>
    !["number", "money", "date", "dateTime", "dateRange", "yesNo"].includes(type);
  const groups = [
    columns.filter((column) => column.key === key),
    columns.filter((column) => column.key === label && label !== key),
    columns.filter((column) => isText(column) && column.key !== key && column.key !== label),
  ];
  return (row) =>
    groups.map((group) => foldForSearch(group.map((column) => textOf(column, row[column.key])).join(" ")));
}

/** A choice is found by its label as well as by its value. */
function textOf(column: TableColumn, value: Json | undefined): string {
  if (Array.isArray(value)) return value.map((item) => textOf(column, item)).join(" ");
  const label = "options" in column ? labelsOf(column.options).get(value) : undefined;
  return label === undefined || label === value ? `${value ?? ""}` : `${label} ${value}`;
}

const labelsOf = memoised(
  (options: { value: string; label: string }[]) =>
    new Map<Json | undefined, string>(options.map(({ value, label }) => [value, label])),
);
