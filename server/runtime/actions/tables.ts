import { ExpressionError, failures } from "../../core/definition/expression";
import type { Graph } from "../../core/definition/graph";
import type { Values } from "../../core/definition/primitives";
import { readId } from "../../core/definition/table-match";
import { type FindRows, tablesFor } from "../../core/engine/table-rights";
import type { ListedTable, World } from "../../core/engine/world";
import { paced } from "../pace";
import { refusal } from "../refusals";
import type { RowQuestion, TableRevisions } from "../transaction/row-source";
import type { UnitOfWork } from "../transaction/unit-of-work";

/** Pure work on a flow, such as a command or a preview. */
export interface TableWork<Result> {
  graph: Graph;
  world: World;
  /** The person whose rights the form reads with. */
  actor?: string;
  run(world: World): Result;
}

/**
 * Runs pure work with the rows that it needs. The engine cannot wait for a query, so a row that is not in memory is noted
 * and taken for absent. That run is thrown away, the noted rows are loaded together, and the work runs again.
 * `revisions` are those that the caller's first statement has read. With them, cached rows need no statement.
 */
export function withTables<Result>(
  unit: UnitOfWork,
  work: TableWork<Result>,
  revisions?: TableRevisions,
): Result | Promise<Result> {
  return work.graph.tables ? new RowLoader(unit, revisions).run(work) : work.run(work.world);
}

/** Loads in one go the rows that a batch will ask for. Each item must still be run with `withTables`. */
export function preloadTables(unit: UnitOfWork, batch: TableWork<unknown>[], revisions: TableRevisions): Promise<void> {
  return new RowLoader(unit, revisions).preload(batch);
}

class RowLoader {
  /** Holds on to what was loaded, so that a full cache cannot make the work ask again for ever. */
  private readonly answers = new Map<string, readonly Values[]>();
  private readonly missing = new Map<string, RowQuestion>();
  /** Whether the latest attempt lacked a row of a remote table. */
  private lacksRemote = false;

  constructor(
    private readonly unit: UnitOfWork,
    private readonly revisions: TableRevisions = {},
  ) {}

  async run<Result>(work: TableWork<Result>): Promise<Result> {
    for (;;) {
      try {
        const result = this.attempt(work);
        if (this.missing.size === 0 && !this.lacksRemote) return result;
      } catch (error) {
        if (this.missing.size === 0 && !this.lacksRemote) throw error;
      }
      // This rolls the transaction back. The call is then run again, with the rows that `RowChecks` has noted.
      if (this.missing.size === 0)
        throw refusal("ROWS_UNCHECKED", "Some rows have yet to be checked with their service.");
      await this.load([work]);
    }
  }

  async preload(batch: TableWork<unknown>[]): Promise<void> {
    const yieldIfDue = paced();
    for (const work of batch) {
      try {
        this.attempt(work);
      } catch {
        // The item fails again when it is really run, and is reported then.
      }
      await yieldIfDue();
    }
    if (this.missing.size > 0) await this.load(batch);
  }

  private attempt<Result>({ graph, world, actor, run }: TableWork<Result>): Result {
    this.lacksRemote = false;
    return run({ ...world, tables: tablesFor(graph, world.directory, this.find, actor) });
  }

  private readonly find: FindRows = (table, sought) => {
    if (table.isRemote && typeof sought === "string") return this.remote(table, sought);
    const id = readId(table.id, sought);
    const revision = this.revisions[table.id];
    const rows = this.answers.get(id) ?? (revision && this.unit.runtime.rows.cached({ table, sought }, revision));
    if (rows) return rows;
    this.missing.set(id, { table, sought });
    return [];
  };

  /** A job, or a call within the application's transaction, cannot be run again. It can only use a recent answer. */
  private remote(table: ListedTable, key: string): Values[] {
    const { rowChecks, runtime } = this.unit;
    const row = rowChecks ? rowChecks.get(table, key) : runtime.rows.recent(table, key);
    if (row === undefined && !rowChecks) throw new ExpressionError(failures.uncheckedRow);
    this.lacksRemote ||= row === undefined;
    return row ? [row] : [];
  }

  private async load(batch: TableWork<unknown>[]): Promise<void> {
    const questions = [...this.missing];
    this.missing.clear();
    const ids = new Set(batch.flatMap(({ graph }) => graph.tables?.map(({ id }) => id) ?? []));
    const nearby = batch[0]?.world.directory.tables?.filter(({ id }) => ids.has(id)) ?? [];
    const asked = questions.map(([, question]) => question);
    const found = await this.unit.runtime.rows.load(this.unit, asked, this.revisions, nearby);
    for (const [place, [id]] of questions.entries()) this.answers.set(id, found[place] ?? []);
  }
}
