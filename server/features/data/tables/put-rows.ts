import { dequal } from "dequal";
import { foldKey, type TableColumn } from "../../../core/definition/data-table";
import type { Json } from "../../../core/definition/primitives";
import { paced } from "../../../runtime/pace";
import { currentDirectory } from "../../../runtime/transaction/current-directory";
import { type CellProblem, cellReaderFor, RowChecker, type RowProblem, readKey } from "./check-row";
import { rowsByKey, type StoredRow } from "./read-rows";
import { keyFinderFor, type Writer } from "./references";
import { refusal } from "./refusals";
import { allRows } from "./row-cache";
import type { Table } from "./table";
import { type Author, type ChangeCounts, countsOf, type RowChange, revise } from "./write";

export interface RowsToPut {
  /** Values by column. A column that is left out keeps its value, and `null` clears it. */
  rows: Record<string, unknown>[];
  /** Retires every row that is not listed. */
  replace?: boolean;
}

export interface PutCounts extends ChangeCounts {
  unchanged: number;
}

export interface Plan {
  changes: RowChange[];
  unchanged: number;
  /** Only the first of them, in the order of the rows. */
  problems: RowProblem[];
  badRows: number;
}

export const maxProblems = 200;

/** Adds or updates rows by key, all or nothing, and restores those that were retired. Lock the table first. */
export async function putRows(author: Author, table: Table, input: RowsToPut): Promise<PutCounts> {
  const plan = await planRows({ ...author, directory: await currentDirectory(author.unit) }, table, input);
  const { problems, badRows } = plan;
  const [first] = problems;
  if (!first) return applyChanges(author, table, plan);
  const message = `Nothing was saved: ${badRows} row(s) have problems. In rows.${first.row}: ${first.message}`;
  throw refusal("INVALID_ROWS", message, { problems, badRows });
}

/** What `putRows` would do. It writes nothing. */
export async function planRows(writer: Writer, table: Table, { rows, replace }: RowsToPut): Promise<Plan> {
  const { unit, directory } = writer;
  const keyColumn = table.columns.find(({ key }) => key === table.key) as TableColumn;
  const yieldIfDue = paced();
  const keys: (Json | CellProblem[])[] = [];
  for (const given of rows) {
    keys.push(readKey(keyColumn, given[table.key]));
    await yieldIfDue();
  }
  const all = replace ? await allRows(unit, table) : [];
  const present = await rowsByKey(unit, table, table.rowCount + table.retired > 0 ? keys.filter(isKey) : []);

  const checker = new RowChecker(
    table,
    cellReaderFor(directory, await keyFinderFor(writer, table, keys.filter(isKey))),
  );

  const plan: Plan = { changes: [], unchanged: 0, problems: [], badRows: 0 };
  const listed = new Map<string, number>();
  function planRow(row: number, key: Json): CellProblem[] {
    const folded = foldKey(key);
    const other = listed.get(folded);
    if (other !== undefined) return [repeated(table, key, other)];
    listed.set(folded, row);
    const stored = present.get(folded);
    const { values, problems } = checker.check(key, rows[row] ?? {}, stored?.values);
    const kind = kindOf(stored, values);
    if (problems.length > 0) return problems;
    if (kind) plan.changes.push({ key: folded, kind, before: stored?.values, after: values });
    else plan.unchanged++;
    return [];
  }

  for (const [row, key] of keys.entries()) {
    const problems = isKey(key) ? planRow(row, key) : key;
    if (problems.length > 0) plan.badRows++;
    for (const problem of problems) if (plan.problems.length < maxProblems) plan.problems.push({ row, ...problem });
    await yieldIfDue();
  }
  for (const { key, values, retired } of all) {
    if (!retired && !listed.has(key)) plan.changes.push({ key, kind: "retired", before: values });
  }
  return plan;
}

/** Carries out a plan that has no problems. One that changes nothing leaves no trace. */
export async function applyChanges(
  author: Author,
  table: Table,
  { changes, unchanged }: Pick<Plan, "changes" | "unchanged">,
): Promise<PutCounts> {
  const counts = changes.length > 0 ? await revise(author, table, { changes }) : countsOf([]);
  return { ...counts, unchanged };
}

function isKey(key: Json | CellProblem[]): key is Json {
  return !Array.isArray(key);
}

function kindOf(stored: StoredRow | undefined, values: object): RowChange["kind"] | undefined {
  if (!stored) return "added";
  if (stored.retired) return "restored";
  return dequal(stored.values, values) ? undefined : "changed";
}

function repeated(table: Table, key: Json, other: number): CellProblem {
  const message = `The key "${key}" is listed twice. Letter case does not tell keys apart.`;
  return { column: table.key, code: "duplicateKey", message, params: { key: `${key}`, other } };
}
