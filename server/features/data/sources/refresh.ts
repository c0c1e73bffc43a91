import type { Refresh } from "../../../core/definition/table-source";
import { durationMs } from "../../../core/engine/calendar";
import { Refusal } from "../../../core/refusal";
import type { JobChange } from "../../../db/store/job-change";
import { builtIn } from "../../../runtime/directory/built-in";
import type { Job, JobResult } from "../../../runtime/jobs/handler";
import { currentDirectory } from "../../../runtime/transaction/current-directory";
import type { Runtime } from "../../../runtime/transaction/runtime";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { CellProblem } from "../tables/check-row";
import { applyChanges, maxProblems, type PutCounts, planRows } from "../tables/put-rows";
import { lockTable } from "../tables/table";
import { type Listing, readList } from "./pages";
import { get, rowsFrom, SourceFailure, type StoredSource } from "./records";

/** What the last refresh did. One that `failed` changed nothing. */
export type RefreshResult = { at: string } & (
  | { outcome: "failed"; problem: SourceFailure["problem"]; status?: number }
  | (PutCounts & {
      outcome: "done";
      /** The rows that were skipped, and what is wrong with the first few. */
      badRows: number;
      problems: (CellProblem & { key: string })[];
      /** Rows that the service did not list, and that were not retired because the list may be incomplete. */
      spared?: { count: number; because: "partial" | "many" };
    })
);

interface Payload {
  tableId: string;
  /** An owner has confirmed that the service really lists so few rows. */
  retireMany?: boolean;
}

const pageTimeoutMs = 60_000;
const afterFailureMs = 15 * 60_000;

export function refreshKey(tableId: string): string {
  return `refresh:${tableId}`;
}

/** A table has one job, which runs now and then on its schedule. A run that is under way is discarded. */
export function refreshJob(payload: Payload): JobChange {
  return { type: "add", kind: "refreshTable", key: refreshKey(payload.tableId), payload };
}

/** Reads the whole list with no transaction open, and then applies it in one. */
export async function refreshTable(runtime: Runtime, job: Job): Promise<JobResult | undefined> {
  const { tableId, retireMany = false } = job.payload as Payload;
  const where = { id: BigInt(tableId) };
  const table = await runtime.db.dataTable.findUnique({ where });
  const source = table?.source as StoredSource | null | undefined;
  if (!table || !source?.refresh) return undefined;

  const listing = await listingOf(runtime, source, source.refresh, table.key, job.signal);
  const everyMs = durationMs(source.refresh.every);
  return {
    retry: {
      inMs: listing instanceof SourceFailure ? Math.min(everyMs, afterFailureMs) : everyMs,
      payload: { tableId },
    },
    async save(unit): Promise<void> {
      const at = new Date(unit.now).toISOString();
      const result =
        listing instanceof SourceFailure
          ? ({ at, outcome: "failed", problem: listing.problem, status: listing.status } as const)
          : await apply(unit, { id: tableId, name: table.name }, source, listing, retireMany);
      if (result) await unit.tx.dataTable.update({ where, data: { lastRefresh: JSON.parse(JSON.stringify(result)) } });
    },
  };
}

async function listingOf(
  runtime: Runtime,
  source: StoredSource,
  refresh: Refresh,
  key: string,
  signal: AbortSignal,
): Promise<Listing | SourceFailure> {
  const connection = await runtime.db.connection.findUnique({ where: { name: source.connection } });
  if (!connection) return new SourceFailure("NO_CONNECTION");
  try {
    return await readList(refresh, {
      baseUrl: connection.baseUrl,
      keyAt: source.columns[key] ?? key,
      get: (path) => get(runtime, source, path, { timeoutMs: pageTimeoutMs, signal }),
    });
  } catch (error) {
    if (error instanceof SourceFailure) return error;
    throw error;
  }
}

async function apply(
  unit: UnitOfWork,
  { id, name }: { id: string; name: string },
  source: StoredSource,
  { records, isWhole }: Listing,
  retireMany: boolean,
): Promise<RefreshResult | undefined> {
  const table = await lockTable(unit, name);
  if (table?.id !== id) return undefined;
  const rows = rowsFrom(table, source, records);
  const author = { unit, actor: builtIn.username, action: "table.refresh" };
  const writer = { ...author, directory: await currentDirectory(unit) };
  const { changes, unchanged, badRows, problems } = await planRows(writer, table, {
    rows,
    replace: true,
  });

  const updates = changes.filter(({ kind }) => kind !== "retired");
  const count = changes.length - updates.length;
  // A row whose key cannot be read may be any of the missing ones.
  const isPartial = !isWhole || problems.length >= maxProblems || problems.some(({ column }) => column === table.key);
  // A wrong paging setting reads only the first page, and looks just like a list that has shrunk.
  const isMany = !retireMany && count > table.rowCount / 2 && (count > 10 || rows.length === 0);
  const spared =
    count > 0 && (isPartial || isMany) ? ({ count, because: isPartial ? "partial" : "many" } as const) : undefined;

  const at = new Date(unit.now).toISOString();
  try {
    const counts = await applyChanges(author, table, { changes: spared ? updates : changes, unchanged });
    const first = problems
      .slice(0, 10)
      .map(({ row, ...problem }) => ({ ...problem, key: keyText(rows[row]?.[table.key]) }));
    return { at, outcome: "done", ...counts, badRows, problems: first, spared };
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "TABLE_TOO_LARGE")) throw error;
    return { at, outcome: "failed", problem: "TOO_MANY_ROWS" };
  }
}

function keyText(key: unknown): string {
  return typeof key === "object" ? "" : String(key ?? "").slice(0, 200);
}
