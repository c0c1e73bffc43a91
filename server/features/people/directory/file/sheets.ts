import type { Attribute } from "../../../../core/definition/attribute";
import { fileLimits } from "../../../../core/file-limits";
import type { Spelling } from "../../../../core/spreadsheet/read-cell";
import { headerRows, type List, readList } from "../../../spreadsheets/read-list";
import { refusal } from "../../../spreadsheets/refusals";
import { type Header, headingsIn } from "./header";

export type PeopleTable = List<Header> & Spelling;

/** Finds the list of people in a CSV or xlsx file. */
export async function readTable(
  bytes: Buffer,
  options: { encoding?: string; sheet?: string } & Spelling,
  attributes: readonly Attribute[] = [],
): Promise<PeopleTable> {
  const message = `None of the first ${headerRows} rows has headings. Head one column Username, Employee ID or Email, and another Name, Department, Manager or the like.`;
  const list = await readList<Header>(bytes, options, {
    limits: fileLimits,
    headingsIn: (cells) => headingsIn(cells, attributes),
    noHeadings: () => refusal("NO_HEADINGS", message),
  });
  return { ...list, decimalMark: options.decimalMark, dateOrder: options.dateOrder };
}
