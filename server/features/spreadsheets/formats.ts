import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { writeXlsxStream } from "hucre/xlsx";
import Papa from "papaparse";
import { currencyDigits } from "../../core/definition/currency";
import { Exact } from "../../core/definition/decimal";

export interface ExportColumn {
  title: string;
  /** Cells are text, to keep money exact. This says what they may be read as. */
  kind?: "number" | "date" | "time";
  currency?: string;
}

type Rows = (string | undefined)[][];

interface Format {
  contentType: string;
  write(columns: ExportColumn[], pages: AsyncIterable<Rows>): AsyncIterable<string | Uint8Array>;
}

export const formats = {
  csv: {
    contentType: "text/csv; charset=utf-8",
    async *write(columns, pages) {
      // Without a byte order mark, Excel reads the file in the machine's own code page.
      yield Papa.BYTE_ORDER_MARK + csvLines([columns.map(({ title }) => title)]);
      for await (const rows of pages) if (rows.length > 0) yield csvLines(rows);
    },
  },
  xlsx: {
    contentType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    write(columns, pages) {
      async function* cells(): AsyncGenerator<(string | number | Date | null)[]> {
        for await (const rows of pages) for (const row of rows) yield row.map((text, n) => cellOf(text, columns[n]));
      }
      const layout = columns.map((column) => ({ header: column.title, width: 18, numFmt: numberFormatOf(column) }));
      const file = writeXlsxStream(cells(), { name: "Assent", columns: layout, freezePane: { rows: 1, columns: 1 } });
      return Readable.fromWeb(file as ReadableStream<Uint8Array>);
    },
  },
} satisfies Record<string, Format>;

const decimal = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** A spreadsheet rounds a longer number, and cannot hold a longer text or an earlier date. */
const most = { digits: 15, characters: 32_767 };
const firstDate = "1900-03";

/** A spreadsheet runs a cell that begins with one of these signs, in its ASCII or its full-width form. */
const formula = /^[-=+@\t\r－＝＋＠]/;

function csvLines(rows: Rows): string {
  const asText = (cell = ""): string => (formula.test(cell) && !decimal.test(cell) ? `'${cell}` : cell);
  // In some regions a spreadsheet splits cells at semicolons or tabs.
  const quotes = (cell: string): boolean => /[;\t]/.test(cell);
  return `${Papa.unparse(
    rows.map((row) => row.map(asText)),
    { quotes },
  )}\r\n`;
}

/** Text is always stored as text, which a spreadsheet never runs. */
function cellOf(text: string | undefined, column?: ExportColumn): string | number | Date | null {
  if (!text) return null;
  const kind = column?.kind;
  if (kind === "number" && decimal.test(text) && fitsDigits(text)) return Number(text);
  if (kind === "date" && text >= firstDate) return new Date(text);
  if (kind === "time" && text >= firstDate) return new Date(`${text.replace(" ", "T")}Z`);
  return text.slice(0, most.characters).replace(/[\ufffe\uffff]/g, "\ufffd");
}

function fitsDigits(text: string): boolean {
  return text.length <= most.digits || new Exact(text).precision(true) <= most.digits;
}

function numberFormatOf({ kind, currency }: ExportColumn): string | undefined {
  if (currency) return `#,##${(0).toFixed(currencyDigits(currency))}`;
  return kind && { number: undefined, date: "yyyy-mm-dd", time: "yyyy-mm-dd hh:mm" }[kind];
}
