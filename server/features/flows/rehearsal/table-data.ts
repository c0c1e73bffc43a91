import { LRUCache } from "lru-cache";
import { foldKey } from "../../../core/definition/data-table";
import type { Graph } from "../../../core/definition/graph";
import type { FormRows } from "../../../core/definition/lookup-field";
import { memoised } from "../../../core/definition/memo";
import type { Json, Values } from "../../../core/definition/primitives";
import { matcherOf, readId } from "../../../core/definition/table-match";
import { type FlowTable, keyIn } from "../../../core/definition/table-shape";
import type { Directory, Tables } from "../../../core/engine";
import { type FindRows, tablesFor } from "../../../core/engine/table-rights";
import type { Constant } from "./clauses";

/** The rows in use of each of a draft's tables, by the table's name. */
export type TableContents = ReadonlyMap<string, readonly Values[]>;

/** Every row of a table up to this size is tried. In a larger one, this many different values of each column are. */
const maxSamples = 50;

/** The tables of a rehearsal, as they were when it began. The designer has been found to be a reader of them all. */
export class TableData {
  readonly tables: Tables;
  readonly formRows: FormRows;
  private readonly matches = new LRUCache<string, readonly Values[]>({ max: 10_000 });
  private readonly byKey = memoised(
    (table: FlowTable) => new Map(this.rowsOf(table.name).map((row) => [foldKey(row[table.key]), row])),
  );
  private readonly variety = memoised((table: FlowTable) => variedRows(table, this.rowsOf(table.name)));

  constructor(
    private readonly draft: Graph,
    directory: Directory,
    private readonly contents: TableContents = new Map(),
  ) {
    this.tables = tablesFor(draft, directory, this.find);
    this.formRows = { row: this.tables.row, choose: this.tables.row };
  }

  rowsOf(table: string): readonly Values[] {
    return this.contents.get(table) ?? [];
  }

  /** The keys of rows that are worth trying: some that differ in what the flow reads, and those that hold a constant. */
  sampleKeys(name: string, constants: Constant[]): string[] {
    const table = this.tableNamed(name);
    if (!table) return [];
    const named = table.used.flatMap((column) =>
      constants.flatMap((constant) => this.matching(name, { [column]: constant })[0] ?? []),
    );
    const [first, ...others] = this.variety(table);
    return [...new Set([first ?? [], named, others].flat().map((row) => keyIn(table, row)))];
  }

  /** Some of the different values in a column. */
  sampleCells(table: string, column: string): Constant[] {
    const cells = new Set<Json>();
    for (const row of this.rowsOf(table)) {
      for (const cell of [row[column] ?? []].flat()) cells.add(cell);
      if (cells.size >= maxSamples) break;
    }
    return [...cells].filter((cell) => typeof cell === "string" || typeof cell === "number");
  }

  private tableNamed(name: string): FlowTable | undefined {
    return this.draft.tables?.find((table) => table.name === name);
  }

  matching(name: string, where: Values): readonly Values[] {
    const id = readId(name, where);
    const rows = this.matches.get(id) ?? this.rowsOf(name).filter(matcherOf(this.tableNamed(name) as FlowTable, where));
    this.matches.set(id, rows);
    return rows;
  }

  private readonly find: FindRows = ({ name }, sought) => {
    const table = this.tableNamed(name) as FlowTable;
    if (typeof sought !== "string") return this.matching(name, sought);
    const row = this.byKey(table).get(foldKey(sought));
    return row ? [row] : [];
  };
}

/** For each column that the flow reads: a row for each of its first values, and those with its least and greatest. */
function variedRows({ used, columns }: FlowTable, rows: readonly Values[]): Values[] {
  if (rows.length <= maxSamples) return [...rows];
  return columns
    .filter(({ key }) => used.includes(key))
    .flatMap(({ key, type }) => {
      const firsts = new Map<string, Values>();
      for (const row of rows) {
        if (!firsts.has(`${row[key]}`)) firsts.set(`${row[key]}`, row);
        if (firsts.size === maxSamples) break;
      }
      const filled = type === "number" || type === "money" ? rows.filter((row) => row[key] !== undefined) : [];
      const extreme = (sign: number): Values =>
        filled.reduce((most, row) => (sign * (Number(row[key]) - Number(most[key])) > 0 ? row : most));
      return [...(filled.length > 0 ? [extreme(-1), extreme(1)] : []), ...firsts.values()];
    });
}
