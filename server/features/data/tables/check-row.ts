import { dequal } from "dequal";
import { type TableColumn, type TableDefinition, tableLimits } from "../../../core/definition/data-table";
import { type LookUp, readValue } from "../../../core/definition/field-value";
import { Fault, type FormProblem } from "../../../core/definition/form-problem";
import { excerpt, isBlank } from "../../../core/definition/plain-json";
import type { Json, Values } from "../../../core/definition/primitives";
import type { Directory } from "../../../core/engine/world";
import type { FindKey } from "./references";

/** What is wrong with one cell. */
export interface RowProblem {
  /** The row's place in `rows`, counted from 0, or in a file its line, counted from 1. */
  row: number;
  /** The column's key. */
  column: string;
  code: FormProblem["code"] | "duplicateKey" | "unknownColumn";
  message: string;
  params?: FormProblem["params"];
}

export type CellProblem = Omit<RowProblem, "row">;

export type ReadCell = (column: TableColumn, sent: unknown) => Json | Fault;

/** Checks rows with the rules of a form. */
export class RowChecker {
  private readonly columns: Map<string, TableColumn>;
  private readonly keyColumn: TableColumn;

  constructor(
    table: Pick<TableDefinition, "key" | "columns">,
    private readonly read: ReadCell,
  ) {
    this.columns = new Map(table.columns.map((column) => [column.key, column]));
    this.keyColumn = this.columns.get(table.key) as TableColumn;
  }

  /**
   * The row with the given cells changed. A column that is left out keeps its value, or in a new row takes its default.
   * A value that is sent again unchanged is not checked again, so a row that names a leaver can still be edited.
   */
  check(key: Json, given: Record<string, unknown>, present?: Values): { values: Values; problems: CellProblem[] } {
    const values: Values = {};
    const problems: CellProblem[] = [];
    for (const name in given) {
      if (this.columns.has(name) || isBlank(given[name])) continue;
      const column = excerpt(name);
      problems.push({ column, code: "unknownColumn", message: `"${column}" is not a column of this table.` });
    }
    for (const column of this.columns.values()) {
      const stored = present?.[column.key];
      // A key keeps the spelling that it was first given, since requests and other tables refer to it.
      const sent = column === this.keyColumn ? (stored ?? key) : given[column.key];
      const value = this.cell(column, sent === undefined ? (present ? stored : column.default) : sent, stored);
      if (value instanceof Fault) problems.push(problemAt(column, value));
      else if (value !== null) values[column.key] = value;
    }
    return { values, problems };
  }

  private cell(column: TableColumn, sent: unknown, stored: Json | undefined): Json | Fault {
    if (stored !== undefined && (sent === stored || dequal(readValue(column, sent), stored))) return stored;
    return this.read(column, sent) ?? (column.required ? new Fault("required") : null);
  }
}

export function problemAt({ key, label }: TableColumn, fault: Fault): CellProblem {
  const { path, ...problem } = fault.at(key, label);
  return { column: path, ...problem };
}

/** A row's key, before it is known whether the row exists. `RowChecker` applies the column's own limits to a new one. */
export function readKey(column: TableColumn, sent: unknown): Json | CellProblem[] {
  const key = readValue(column, typeof sent === "string" ? sent.trim() : sent) ?? new Fault("required");
  const max = tableLimits.keyLength;
  if (typeof key === "string" && key.length > max) return [problemAt(column, new Fault("tooLong", { max }))];
  return key instanceof Fault ? [problemAt(column, key)] : key;
}

/** Reads a new value as a form does: within its column's limits, and naming only people and rows that are in use. */
export function cellReaderFor(directory: Directory, findKey: FindKey): ReadCell {
  const lookUp: LookUp = {
    person: (name) => [directory.person(name)].find((person) => person?.active)?.username,
    department: (name) => directory.department(name)?.name,
  };
  return (column, sent) => {
    const value = readValue(column, sent, { lookUp });
    return column.type === "lookup" && typeof value === "string" ? findKey(column.table, value) : value;
  };
}
