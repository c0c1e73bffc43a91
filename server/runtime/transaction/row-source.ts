import type { Values } from "../../core/definition/primitives";
import type { Where } from "../../core/definition/table-match";
import type { ListedTable } from "../../core/engine/world";
import type { Runtime } from "./runtime";
import type { UnitOfWork } from "./unit-of-work";

/** The revision of each table, by its id, as a transaction last saw it. A table that is missing has to be asked for. */
export type TableRevisions = Record<string, string>;

/** One question to a table: the row with a key, or the rows that match. */
export interface RowQuestion {
  table: ListedTable;
  sought: string | Where;
}

/** Where the rows that flows read come from. It gives only rows that are in use, and checks nobody's rights. */
export interface RowSource {
  /** The answer, if it is in memory for this revision of the table. */
  cached(question: RowQuestion, revision: string): readonly Values[] | undefined;
  /**
   * Answers the questions in order, and brings `revisions` up to date. It may load the tables in `nearby` too, since an
   * answer often leads to a question about one of them.
   */
  load(
    unit: UnitOfWork,
    questions: readonly RowQuestion[],
    revisions: TableRevisions,
    nearby: readonly ListedTable[],
  ): Promise<(readonly Values[])[]>;
  /** Asks a remote table's service for rows, with `null` for a key that it lacks. No transaction may be open. */
  fetch(runtime: Runtime, table: ListedTable, keys: string[]): Promise<(Values | null)[]>;
  /** What the service has said of a key within the last minute, if anything. */
  recent(table: ListedTable, key: string): Values | null | undefined;
}
