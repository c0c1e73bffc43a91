import { Unzip, UnzipInflate, zipSync } from "fflate";
import type { Sheet } from "hucre";
import { readXlsx } from "hucre/xlsx";
import { fileLimits } from "../../../../core/file-limits";
import { Refusal } from "../../../../core/refusal";
import { refusal } from "../refusals";

export interface SheetText {
  name?: string;
  rows: string[][];
}

/** The visible sheets, as text. */
export async function readWorkbook(bytes: Uint8Array): Promise<SheetText[]> {
  try {
    const parts = unpack(bytes);
    if ([...parts.values()].reduce((cells, part) => cells + extentOf(part.toString()), 0) > fileLimits.cells) {
      throw tooManyCells();
    }
    // The library never sees the upload itself, only a new archive of the parts whose size was checked above.
    const measured = zipSync(Object.fromEntries(parts), { level: 0 });
    const { sheets } = await readXlsx(measured, {
      readStyles: true,
      sheets: (sheet) => !sheet.hidden && !sheet.veryHidden,
    });
    return sheets.map((sheet) => ({ name: sheet.name, rows: asShown(sheet) }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw refusal("FILE_UNREADABLE", "This file is damaged, or is not a workbook. Save it as .xlsx or CSV.");
  }
}

/** A number keeps the zeros that a format such as 00000 gives it, and a merged cell holds for each of its rows. */
function asShown({ rows, cells, merges = [] }: Sheet): string[][] {
  const texts = rows.map((values, row) =>
    values.map((value, column) => {
      const format = typeof value === "number" && cells?.get(`${row},${column}`)?.style?.numFmt;
      return `${value ?? ""}`.padStart(format && /^0+$/.test(format) ? format.length : 0, "0");
    }),
  );
  let filled = 0;
  for (const { startRow, endRow, startCol } of merges) {
    const text = texts[startRow]?.[startCol];
    const covered = texts.slice(startRow + 1, endRow + 1);
    filled += covered.length;
    if (filled > fileLimits.cells) throw tooManyCells();
    if (text) for (const row of covered) row[startCol] = text;
  }
  return texts;
}

function tooManyCells(): Refusal {
  return refusal("IMPORT_TOO_LARGE", "This workbook has too many cells. Copy the list of people into a new one.");
}

/** An archive may lie about its sizes, so it is fed in small pieces and what comes out is counted. */
function unpack(bytes: Uint8Array): Map<string, Buffer> {
  const parts = new Map<string, Buffer>();
  let left = fileLimits.unpackedMegabytes * 2 ** 20;
  const archive = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      left -= chunk.length;
      if (left < 0) throw refusal("IMPORT_TOO_LARGE", `This file unpacks to over ${fileLimits.unpackedMegabytes} MB.`);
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
