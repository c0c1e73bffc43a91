import { z } from "zod";
import type { EnteredField } from "../../core/definition/field-value";
import type { FormProblem } from "../../core/definition/form-problem";
import { excerpt } from "../../core/definition/plain-json";
import type { Values } from "../../core/definition/primitives";
import { type FileLimits, fileLimits } from "../../core/file-limits";
import { type Cell, isFilled } from "../../core/spreadsheet/cell";
import { type CellFaultCode, isFault } from "../../core/spreadsheet/cell-fault";
import { type CellContext, readCell, type Spelling, spellingOf } from "../../core/spreadsheet/read-cell";
import { paced } from "../../runtime/pace";
import { type Headed, matchHeadings } from "./headings";
import { type Headings, headerRows, type List, readList, upload } from "./read-list";
import { refusal } from "./refusals";
import { summaryLines } from "./totals";

/** `upload`, with the answers to what a file may leave open. */
export const recordsUpload = upload.extend({
  decimalMark: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["dayFirst", "monthFirst"]).optional(),
});

export type RecordField = EnteredField & Headed;

export interface RecordKind extends Pick<CellContext, "findPeople"> {
  fields: readonly RecordField[];
  /** The key of the field that the file must have a column for. */
  key: string;
  limits?: FileLimits;
  /** Whether a cell of the key's column names a known record, whose line is then never taken for a total. */
  isKnown?(key: Cell): boolean;
}

/** A cell that cannot be read, or with no `column`, a line that has more cells than there are headings. */
export interface LineProblem {
  /** Counted from 1, as a spreadsheet does. */
  row: number;
  /** The field's key. */
  column?: string;
  /** What the cell holds. */
  value?: string;
  code: FormProblem["code"] | CellFaultCode | "extraCells";
  message: string;
  params?: FormProblem["params"];
}

export interface FileRecord {
  row: number;
  /** By field, for the file's columns. An empty cell is `null`, and one with a problem is left out. */
  values: Values;
  problems?: LineProblem[];
  cells: Cell[];
}

export interface Records extends Pick<List<Headings>, "sheet" | "sheets"> {
  /** The file's columns, in its order. One with no `key` is ignored. */
  columns: { heading: string; key?: string }[];
  records: FileRecord[];
  /** The numbers of the lines that were taken for totals or notes. */
  skipped: number[];
}

interface Header extends Headings {
  columns: { heading: string; field?: RecordField }[];
}

/** Reads a CSV or xlsx file whose columns are form fields. A fault in a cell is reported with its record. */
export async function readRecords(
  { file, ...options }: z.infer<typeof recordsUpload>,
  kind: RecordKind,
): Promise<Records> {
  const { sheet, sheets, ...list } = await readList<Header>(file, options, {
    limits: kind.limits ?? fileLimits,
    headingsIn: (cells) => headingsIn(cells, kind),
    noHeadings() {
      const name = kind.fields.find(({ key }) => key === kind.key)?.label;
      const message = `None of the first ${headerRows} rows has headings. One column must be headed "${name}".`;
      return refusal("NO_HEADINGS", message, { cause: "column", name });
    },
  });
  const { columns, understood } = list.header;
  const keyPlace = columns.findIndex(({ field }) => field?.key === kind.key);
  const summaries = summaryLines(list.lines, keyPlace, understood);
  for (const line of summaries) if (kind.isKnown?.(line.cells[keyPlace] ?? "")) summaries.delete(line);
  const lines = list.lines.filter((line) => !summaries.has(line));
  const contexts = spellingsOf({ ...list, lines }, options).map((each) => ({ ...each, findPeople: kind.findPeople }));

  const yieldIfDue = paced();
  const records: FileRecord[] = [];
  for (const line of lines) {
    records.push(recordOf(line, columns, contexts));
    await yieldIfDue();
  }
  return {
    sheet,
    sheets,
    columns: columns.map(({ heading, field }) => ({ heading, key: field?.key })),
    records,
    skipped: [...summaries].map(({ row }) => row).sort((one, other) => one - other),
  };
}

function headingsIn(cells: string[], { fields, key }: RecordKind): Omit<Header, "row"> | undefined {
  const matched = matchHeadings(cells, fields);
  if (!matched.some((field) => field?.key === key)) return undefined;
  const columns = cells.map((cell, place) => ({ heading: excerpt(cell.trim()), field: matched[place] }));
  return { columns, understood: matched.filter(Boolean).length };
}

/**
 * How each column is spelled: as the sender says, or as its own cells prove, or as the file's other columns do. Failing
 * those, a file that separates its cells with commas does not write decimals with them.
 */
export function spellingsOf(
  { header, lines, delimiter }: Pick<List<Header>, "header" | "lines" | "delimiter">,
  given: Spelling,
): Spelling[] {
  function* cellsAt(place: number): Iterable<Cell | undefined> {
    for (const { cells } of lines) yield cells[place];
  }
  const proved = header.columns.map(({ field }, place) => (field ? spellingOf(field, cellsAt(place)) : {}));
  function agreed<Name extends keyof Spelling>(name: Name): Spelling[Name] {
    const found = new Set(proved.flatMap((spelling) => spelling[name] ?? []));
    return found.size === 1 ? ([...found][0] as Spelling[Name]) : undefined;
  }
  const [decimalMark = delimiter === "," ? "." : undefined, dateOrder] = [agreed("decimalMark"), agreed("dateOrder")];
  return proved.map((own) => ({
    decimalMark: given.decimalMark ?? own.decimalMark ?? decimalMark,
    dateOrder: given.dateOrder ?? own.dateOrder ?? dateOrder,
  }));
}

function recordOf(
  { row, cells }: List<Header>["lines"][number],
  columns: Header["columns"],
  contexts: CellContext[],
): FileRecord {
  const values: Values = {};
  const problems: LineProblem[] = [];
  if (cells.length > columns.length && cells.slice(columns.length).some(isFilled)) {
    const message =
      "This row has more cells than there are headings. A value with a separator in it needs quotation marks.";
    problems.push({ row, code: "extraCells", message });
  }
  for (const [place, { field }] of columns.entries()) {
    if (!field) continue;
    const cell = cells[place] ?? "";
    const read = readCell(field, cell, contexts[place]);
    if (!isFault(read)) values[field.key] = read;
    else {
      const [value, { code, params, predicate }] = [excerpt(`${cell}`), read];
      problems.push({
        row,
        column: field.key,
        value,
        code,
        params,
        message: `${field.label} "${value}" ${predicate}.`,
      });
    }
  }
  return { row, values, cells, problems: problems.length > 0 ? problems : undefined };
}
