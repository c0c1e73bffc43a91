import Papa from "papaparse";
import { fileLimits, tooManyBytes } from "../../../../core/file-limits";
import { decodeText } from "../../../../core/text-file";
import { refusal } from "../refusals";
import { findHeader, type Header, headerRows } from "./header";
import { readWorkbook, type SheetText } from "./workbook";

export interface PeopleTable {
  sheet?: string;
  /** The workbook's sheets that look like lists of people. */
  sheets: string[];
  header: Header;
  /** All of the sheet, the header too, so that a row's number is its place plus one. */
  rows: string[][];
}

const separators = [",", ";", "\t", "|"];
const zip = "504b0304";
const oldOffice = "d0cf11e0";

/** Finds the list of people in a CSV or xlsx file. Of several sheets it takes the one named, or else the first. */
export async function readTable(bytes: Buffer, options: { encoding?: string; sheet?: string }): Promise<PeopleTable> {
  if (bytes.length > fileLimits.megabytes * 2 ** 20) {
    throw refusal("IMPORT_TOO_LARGE", tooManyBytes);
  }
  const signature = bytes.toString("hex", 0, 4);
  if (signature === oldOffice) {
    throw refusal("FILE_UNREADABLE", "This is an old .xls file, or has a password. Save it as plain .xlsx or CSV.");
  }
  const sheets = signature === zip ? await readWorkbook(bytes) : readText(bytes, options.encoding);

  const lists = sheets.flatMap(({ name, rows }) => {
    const header = findHeader(rows);
    return header ? [{ sheet: name, header, rows }] : [];
  });
  const list = lists.find(({ sheet }) => sheet === (options.sheet ?? sheet));
  if (!list) {
    const message = `None of the first ${headerRows} rows has headings. Head one column Username, Employee ID or Email, and another Name, Department, Manager or the like.`;
    throw refusal("NO_HEADINGS", message);
  }
  return { ...list, sheets: lists.flatMap(({ sheet }) => sheet ?? []) };
}

function readText(bytes: Buffer, encoding = "utf-8"): SheetText[] {
  const text = decodeText(bytes, encoding)?.replace(/\r\n?/g, "\n");
  if (text === undefined) {
    throw refusal("ENCODING_NEEDED", `This file is not ${encoding} text. Choose the encoding that it was saved in.`);
  }
  // Counting separators would be misled by a title or by commas in names. The right one reveals the most headings.
  const understood = (delimiter: string): number =>
    findHeader(Papa.parse<string[]>(text, { delimiter, preview: headerRows }).data)?.understood ?? 0;
  const delimiter = separators.reduce((best, other) => (understood(other) > understood(best) ? other : best));

  const { data, errors } = Papa.parse<string[]>(text, { delimiter, preview: 4 * fileLimits.rows + 1 });
  if (data.length > 4 * fileLimits.rows) throw tooManyRows();
  if (errors[0] && understood(delimiter) > 0) {
    const row = (errors[0].row ?? 0) + 1;
    throw refusal("FILE_UNREADABLE", `A quotation mark in row ${row} is not closed, or is in the wrong place.`, {
      cause: "quote",
      row,
    });
  }
  return [{ rows: data }];
}

export function tooManyRows(): Error {
  return refusal("IMPORT_TOO_LARGE", `A file may list at most ${fileLimits.rows} people.`);
}
