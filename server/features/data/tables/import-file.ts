import type { z } from "zod";
import { foldKey, type TableColumn } from "../../../core/definition/data-table";
import type { Json } from "../../../core/definition/primitives";
import { tableFileLimits } from "../../../core/file-limits";
import type { Cell } from "../../../core/spreadsheet/cell";
import { cellText } from "../../../core/spreadsheet/write-cell";
import type { Reader } from "../../../runtime/actions/access";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { paced } from "../../../runtime/pace";
import { unpadded, usernamesFor } from "../../people/directory/file/person-index";
import {
  type FileRecord,
  type LineProblem,
  type Records,
  readRecords,
  type recordsUpload,
} from "../../spreadsheets/read-records";
import { refusal as fileRefusal } from "../../spreadsheets/refusals";
import type { RowProblem } from "./check-row";
import { maxProblems, type Plan, type PutCounts, planRows } from "./put-rows";
import { allRows, type CachedRow, findRow } from "./row-cache";
import type { Table } from "./table";
import { countsOf, type ShownChange, shown } from "./write";

export type TableUpload = z.infer<typeof recordsUpload> & { replace?: boolean };

/** What is wrong with a line of a file. */
export interface FileProblem extends Omit<LineProblem, "code"> {
  code: LineProblem["code"] | RowProblem["code"] | "lostZeros";
}

export interface FilePlan extends Omit<Plan, "problems">, Omit<Records, "records"> {
  problems: FileProblem[];
}

export interface Preview extends Omit<FilePlan, "unchanged"> {
  revision: string;
  counts: PutCounts;
}

const sampleSize = 100;

/** What importing a file would do. A column that the file lacks keeps its values, and an empty cell clears its own. */
export async function planFile(
  { unit, directory, me }: Reader & { directory: Snapshot },
  table: Table,
  upload: TableUpload,
): Promise<FilePlan> {
  const stored = await allRows(unit, table);
  const { records, ...file } = await readRecords(upload, {
    fields: table.columns,
    key: table.key,
    limits: tableFileLimits,
    isKnown: (key) => findRow(stored, foldKey(key)) !== undefined,
    findPeople: (text) => usernamesFor(directory, text),
  });

  const compare = comparerFor(table, stored, file.columns);
  const yieldIfDue = paced();
  const readable: FileRecord[] = [];
  const problems: FileProblem[] = [];
  for (const record of records) {
    const found = compare(record);
    if (found.length === 0) readable.push(record);
    else if (problems.length < maxProblems) problems.push(...found);
    await yieldIfDue();
  }

  const unreadable = records.length - readable.length;
  const rows = readable.map(({ values }) => values);
  const plan = await planRows({ unit, directory, actor: me.username }, table, {
    rows,
    replace: upload.replace && unreadable === 0,
  });
  problems.push(...plan.problems.map((problem) => onItsLine(problem, readable, file.columns)));
  problems.sort((one, other) => one.row - other.row).splice(maxProblems);
  return { ...file, ...plan, problems, badRows: plan.badRows + unreadable };
}

/** Compares a record with the row that it would change, corrects its values in that light, and gives its problems. */
function comparerFor(
  table: Table,
  stored: readonly CachedRow[],
  headings: Records["columns"],
): (record: FileRecord) => FileProblem[] {
  const columns = table.columns
    .map((column) => ({ column, place: headings.findIndex(({ key }) => key === column.key) }))
    .filter(({ place }) => place >= 0);
  const keyPlace = headings.findIndex(({ key }) => key === table.key);
  const padded = new Map(stored.flatMap(({ key, values }) => (/^0\d+$/.test(key) ? [[unpadded(key), values]] : [])));

  return ({ row, cells, values, problems = [] }) => {
    const key = foldKey(values[table.key]);
    const present = (findRow(stored, foldKey(cells[keyPlace])) ?? findRow(stored, key))?.values;
    if (!present) {
      // An empty cell of a new row takes its column's default.
      for (const { column } of columns) if (values[column.key] === null) delete values[column.key];
      const other = padded.get(key)?.[table.key];
      return other === undefined ? problems : [lostZeros(row, table.key, key, `${other}`), ...problems];
    }
    for (const { column, place } of columns) {
      const value = present[column.key];
      if (value !== undefined && value !== values[column.key] && isAsExported(column, value, cells[place])) {
        values[column.key] = value;
      }
    }
    return problems.filter(({ column }) => column === undefined || !Object.hasOwn(values, column));
  };
}

/** Reading a cell tidies it. A cell that is just as the export wrote it keeps its value, odd spaces and all. */
function isAsExported(column: TableColumn, value: Json, cell: Cell = ""): boolean {
  const [written, read] = [cellText(column, value), `${cell}`].map((text) => text.replace(/\r\n?/g, "\n"));
  return read === written || read === `'${written}`;
}

function lostZeros(row: number, column: string, value: string, other: string): FileProblem {
  const message = `"${value}" may be the row "${other}", without the zeros that a spreadsheet drops. Format the column as text.`;
  return { row, column, value, code: "lostZeros", message, params: { other } };
}

function onItsLine(problem: RowProblem, records: FileRecord[], headings: Records["columns"]): FileProblem {
  const { row, cells } = records[problem.row] as FileRecord;
  const value = `${cells[headings.findIndex(({ key }) => key === problem.column)] ?? ""}`.slice(0, 200);
  if (problem.code !== "duplicateKey") return { ...problem, row, value };
  const other = records[Number(problem.params?.other)]?.row ?? 0;
  return { ...problem, row, value, params: { ...problem.params, other } };
}

export function requireSound({ problems, badRows }: FilePlan): void {
  const [first] = problems;
  if (!first) return;
  const message = `Nothing was imported: ${badRows} row(s) have problems. In row ${first.row}: ${first.message}`;
  throw fileRefusal("FILE_HAS_FAULTS", message, { problems, badRows });
}

/** The counts, and the first changes of each kind. */
export function previewOf(table: Table, { changes, unchanged, ...plan }: FilePlan): Preview {
  const taken = countsOf([]);
  const sample: ShownChange[] = changes
    .filter(({ kind }) => ++taken[kind] <= sampleSize)
    .map((change) => shown(table, structuredClone(change)));
  return { ...plan, revision: table.revision, counts: { ...countsOf(changes), unchanged }, changes: sample };
}
