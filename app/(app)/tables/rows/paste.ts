import Papa from "papaparse";
import type { TableColumn, TableDefinition } from "@/server/core/definition/data-table";
import type { Values } from "@/server/core/definition/primitives";
import { plain } from "@/server/core/spreadsheet/cell";
import { isFault } from "@/server/core/spreadsheet/cell-fault";
import { readCell, spellingOf } from "@/server/core/spreadsheet/read-cell";

/** Whole rows go through the import's preview as a file. Other cells are typed into the lines from the current one on. */
export type Pasted = { file: string } | { cells: Values[] } | { tooWide: true };

/** Reads what was copied in a spreadsheet, for pasting at a column. Cells that come with their keys are whole rows. */
export function readPasted(table: Pick<TableDefinition, "key" | "columns">, text: string, at: number): Pasted {
  const block = Papa.parse<string[]>(text.replace(/\r?\n$/, ""), { delimiter: "\t" }).data;
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  const columns = table.columns.slice(at, at + width);
  const isKey = ({ key }: TableColumn): boolean => key === table.key;
  const keyNames = table.columns.filter(isKey).flatMap(({ key, label }) => [plain(key), plain(label)]);

  if (block.length > 1 && block[0]?.some((cell) => plain(cell) && keyNames.includes(plain(cell))))
    return { file: text };
  if (columns.length < width) return { tooWide: true };
  if (columns.some(isKey) && block.length * width > 1) {
    return { file: `${columns.map(({ key }) => key).join("\t")}\n${text}` };
  }

  const readers = columns.map((column, place) => {
    const spelling = spellingOf(
      column,
      block.map((cells) => cells[place]),
    );
    return (cells: string[]) => {
      const cell = cells[place] ?? "";
      const value = readCell(column, cell, spelling);
      // A question mark makes the amount's input ask what was meant. Without it, "1.200" would pass for 1.2.
      return [column.key, isFault(value) ? cell + (value.code === "ambiguousNumber" ? "?" : "") : value];
    };
  });
  return { cells: block.map((cells) => Object.fromEntries(readers.map((read) => read(cells)))) };
}
