import { Unzip, UnzipInflate, zipSync } from "fflate";
import type { CellValue, Sheet as Worksheet } from "hucre";
import { readXlsx } from "hucre/xlsx";
import type { FileLimits } from "../../core/file-limits";
import { Refusal } from "../../core/refusal";
import type { Cell } from "../../core/spreadsheet/cell";
import { refusal } from "./refusals";

export interface Sheet {
  name?: string;
  rows: Cell[][];
}

/** The visible sheets. */
export async function readWorkbook(bytes: Uint8Array, limits: FileLimits): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes, limits);
    if ([...parts.values()].reduce((cells, part) => cells + extentOf(part.toString()), 0) > limits.cells) {
      throw tooManyCells();
    }
    // The library never sees the upload itself, only a new archive of the parts whose size was checked above.
    const measured = zipSync(Object.fromEntries(parts), { level: 0 });
    const { sheets } = await readXlsx(measured, {
      // Styles double the memory that a sheet takes, and are needed only for a format such as 00000.
      readStyles: [...parts].some(([name, part]) => /styles/i.test(name) && /formatCode=["']00+["']/.test(`${part}`)),
      sheets: (sheet) => !sheet.hidden && !sheet.veryHidden,
    });
    return sheets.map((sheet) => ({ name: sheet.name, rows: asShown(sheet, limits) }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw refusal("FILE_UNREADABLE", "This file is damaged, or is not a workbook. Save it as .xlsx or CSV.");
  }
}

/** A number keeps the zeros that a format such as 00000 gives it, and a merged cell holds for each of its rows. */
function asShown({ rows, cells, merges = [] }: Worksheet, limits: FileLimits): Cell[][] {
  const shown = rows.map((values, row) =>
    values.map((value, column) => {
      const format = typeof value === "number" && cells?.get(`${row},${column}`)?.style?.numFmt;
      return format && /^00+$/.test(format) ? `${value}`.padStart(format.length, "0") : cellOf(value);
    }),
  );
  let filled = 0;
  for (const { startRow, endRow, startCol } of merges) {
    const cell = shown[startRow]?.[startCol];
    const covered = shown.slice(startRow + 1, endRow + 1);
    filled += covered.length;
    if (filled > limits.cells) throw tooManyCells();
    if (cell || cell === 0) for (const row of covered) row[startCol] = cell;
  }
  return shown;
}

/** A workbook's dates and times are in no time zone. The library gives them as if they were in UTC. */
function cellOf(value: CellValue): Cell {
  if (!(value instanceof Date)) return typeof value === "number" && Number.isFinite(value) ? value : `${value ?? ""}`;
  const iso = new Date(Math.round(value.getTime() / 1_000) * 1_000).toJSON() ?? "#NUM!";
  return iso.replace(/(T00:00:00)?\.000Z$/, "");
}

function tooManyCells(): Refusal {
  return refusal("IMPORT_TOO_LARGE", "This workbook has too many cells. Copy the list into a new one.");
}

/** An archive may lie about its sizes, so it is fed in small pieces and what comes out is counted. */
function unpack(bytes: Uint8Array, limits: FileLimits): Map<string, Buffer> {
  const parts = new Map<string, Buffer>();
  let left = limits.unpackedMegabytes * 2 ** 20;
  const archive = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      left -= chunk.length;
      if (left < 0) throw refusal("IMPORT_TOO_LARGE", `This file unpacks to over ${limits.unpackedMegabytes} MB.`);
      chunks.push(chunk);
      if (isLast) parts.set(file.name, Buffer.concat(chunks));
    };
    file.start();
  });
  archive.register(UnzipInflate);
  const piece = 8_192;
  for (let at = 0; at < bytes.length; at += piece)
    archive.push(bytes.subarray(at, at + piece), at + piece >= bytes.length);
  return parts;
}

/** The number of cells in a sheet's bounding rectangle. The reader allocates them all, even for one far-off cell. */
function extentOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row] of xml.matchAll(/(?<!xmlns:)\br\s*=\s*["']([^"'\d]{0,9})([^"']{1,99})/g)) {
    rows = Math.max(rows, Number(row) || 0);
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}
