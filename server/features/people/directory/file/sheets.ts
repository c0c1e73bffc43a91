import { fileLimits } from "../../../../core/file-limits";
import { headerRows, type List, readList } from "../../../spreadsheets/read-list";
import { refusal } from "../../../spreadsheets/refusals";
import { type Header, headingsIn } from "./header";

export type PeopleTable = List<Header>;

/** Finds the list of people in a CSV or xlsx file. */
export function readTable(bytes: Buffer, options: { encoding?: string; sheet?: string }): Promise<PeopleTable> {
  const message = `None of the first ${headerRows} rows has headings. Head one column Username, Employee ID or Email, and another Name, Department, Manager or the like.`;
  return readList<Header>(bytes, options, {
    limits: fileLimits,
    headingsIn,
    noHeadings: () => refusal("NO_HEADINGS", message),
  });
}
