import { Unzip, UnzipInflate, zipSync } from "fflate";
import readXlsx from "read-excel-file/universal";
import { Refusal } from "../../refusal";
import { refusal } from "../refusals";
import { fileLimits } from "./limits";

export interface Workbook {
  sheets: { name?: string; rows: string[][] }[];
  /** Only the top row of such cells has their value. */
  hasMergedRows: boolean;
}

export async function readWorkbook(bytes: Uint8Array): Promise<Workbook> {
  try {
    const parts = unpack(bytes);
    const texts = [...parts.values()];
    if (texts.reduce((cells, xml) => cells + extentOf(xml), 0) > fileLimits.cells) {
      throw refusal("FILE_TOO_LARGE", "This workbook has too many cells. Copy the list of people into a new one.");
    }
    // The reader gets an archive made here, so that it can find nothing in it that was not measured.
    const widths = paddedWidths(parts.get("xl/styles.xml") ?? "");
    const measured = [...parts].map(([name, xml]) => [name, Buffer.from(asShown(xml, widths))]);
    const sheets = await readXlsx(zipSync(Object.fromEntries(measured), { level: 0 }), { parseNumber: String });
    return {
      sheets: sheets.map(({ sheet, data }) => ({
        name: sheet,
        rows: data.map((row) => row.map((cell) => `${cell ?? ""}`)),
      })),
      hasMergedRows: texts.some((xml) => /mergeCell ref="[A-Z]+(\d+):[A-Z]+(?!\1")\d/.test(xml)),
    };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw refusal("FILE_UNREADABLE", "This file is damaged, or is not a workbook. Save it as .xlsx or CSV.");
  }
}

/** An archive may lie about its sizes, so it is fed in small pieces and what comes out is counted. */
function unpack(bytes: Uint8Array): Map<string, string> {
  const parts = new Map<string, string>();
  let left = fileLimits.unpackedMegabytes * 2 ** 20;
  const archive = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      left -= chunk.length;
      if (left < 0) throw refusal("FILE_TOO_LARGE", `This file unpacks to over ${fileLimits.unpackedMegabytes} MB.`);
      chunks.push(chunk);
      if (isLast) parts.set(file.name, Buffer.concat(chunks).toString());
    };
    file.start();
  });
  archive.register(UnzipInflate);
  const piece = 8_192;
  for (let at = 0; at < bytes.length; at += piece)
    archive.push(bytes.subarray(at, at + piece), at + piece >= bytes.length);
  return parts;
}

/** The reader fills every gap, so one far-off cell would cost it the whole rectangle up to there. */
function extentOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row] of xml.matchAll(/\br\s*=\s*["']([^"'\d]{0,9})([^"']{1,99})/g)) {
    rows = Math.max(rows, Number(row) || 0);
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/** For each cell style, the digits that a format such as 00000 pads a number to. */
function paddedWidths(styles: string): number[] {
  const formats = new Map<string | undefined, number>();
  for (const [format] of styles.matchAll(/<numFmt [^<>]*>/g)) {
    formats.set(formatIdOf(format), /formatCode="(0+)"/.exec(format)?.[1]?.length ?? 0);
  }
  const cellStyles = styles.slice(styles.indexOf("<cellXfs"));
  return [...cellStyles.matchAll(/<xf\b[^<>]*>/g)].map(([style]) => formats.get(formatIdOf(style)) ?? 0);
}

function formatIdOf(tag: string): string | undefined {
  return /numFmtId="(\d+)"/.exec(tag)?.[1];
}

/** The reader would turn an id shown as 00042 into 42, and #N/A into an empty cell. */
function asShown(xml: string, widths: number[]): string {
  const withErrors = xml.replaceAll(' t="e"', ' t="str"');
  if (!widths.some((width) => width > 1)) return withErrors;
  return withErrors.replace(/(<c r="\w+" s="(\d+)"(?: t="n")?><v>)(\d+)</g, (_, opening, style, digits) => {
    return `${opening}${digits.padStart(widths[style] ?? 0, "0")}<`;
  });
}
