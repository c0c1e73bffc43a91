import type { Values } from "../../core/definition/primitives";
import { readId } from "../../core/definition/table-match";
import type { ListedTable } from "../../core/engine/world";
import type { Runtime } from "./runtime";

/** A row can lead to another, through `lookup()`, but not without end. */
const maxRounds = 10;

/**
 * The rows of remote tables that one call has checked with their services. No service may be called while a transaction
 * is open. So the call runs once to find out which rows it needs, and rolls back. Those are fetched, and it runs again.
 */
export class RowChecks {
  private answers?: Map<string, Values | null>;
  private wanted?: Map<string, { table: ListedTable; keys: Set<string> }>;
  private rounds = 0;

  /** A query changes nothing, so it may go by what the service said a moment ago. A mutation always asks. */
  constructor(
    private readonly runtime: Runtime,
    private readonly isQuery: boolean,
  ) {}

  /** The row, or `null` if the service has none. If it has yet to be fetched, the key is noted for `fetchWanted`. */
  get(table: ListedTable, key: string): Values | null | undefined {
    const checked = this.answers?.get(readId(table.id, key));
    const row = checked === undefined && this.isQuery ? this.runtime.rows.recent(table, key) : checked;
    if (row !== undefined) return row;
    this.wanted ??= new Map();
    this.wanted.set(table.id, { table, keys: (this.wanted.get(table.id)?.keys ?? new Set<string>()).add(key) });
    return undefined;
  }

  /** Fetches the noted rows, and tells whether there were any. It throws a refusal if a service fails. */
  async fetchWanted(): Promise<boolean> {
    const { wanted, runtime } = this;
    if (!wanted || ++this.rounds > maxRounds) return false;
    this.wanted = undefined;
    this.answers ??= new Map();
    for (const { table, keys } of wanted.values()) {
      const rows = await runtime.rows.fetch(runtime, table, [...keys]);
      for (const [place, key] of [...keys].entries()) this.answers.set(readId(table.id, key), rows[place] ?? null);
    }
    return true;
  }
}
