import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { filledPath, placeholdersIn } from "../../../core/definition/address";
import { foldKey, type TableColumn } from "../../../core/definition/data-table";
import { ExpressionError } from "../../../core/definition/expression";
import { memoised } from "../../../core/definition/memo";
import { isRecord } from "../../../core/definition/plain-json";
import type { Values } from "../../../core/definition/primitives";
import { valueAt } from "../../../core/definition/reply-path";
import type { ListedTable } from "../../../core/engine/world";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { cellReaderFor, RowChecker, readKey } from "../tables/check-row";
import { get, outputOf, recordsIn, rowsFrom, SourceFailure, type StoredSource } from "./records";
import { refusal } from "./refusals";

type RemoteSource = StoredSource & Required<Pick<StoredSource, "search">>;

/** Someone is waiting in a form, so a service gets little time. */
const timeoutMs = 5_000;
const allKeysMs = 30_000;
const keysAtOnce = 8;

/** The latest answers, by folded key. A table is a new object once its columns or its source change, and starts empty. */
const recentIn = memoised(
  (_: ListedTable) => new LRUCache<string, { row: Values | null }>({ max: 5_000, ttl: 60_000 }),
);

export function recentRow(table: ListedTable, key: string): Values | null | undefined {
  return recentIn(table).get(foldKey(key))?.row;
}

/** The rows that the service finds for a text. One that does not fit the columns is left out, as it cannot be chosen. */
export function searchRemote(runtime: Runtime, table: ListedTable, q: string): Promise<Values[]> {
  return asking(runtime, table, async (source, rowOf) => {
    const { path, param, at } = source.search;
    const reply = await get(runtime, source, filledPath(path, { query: { [param]: q.trim() } }), { timeoutMs });
    const records = recordsIn(reply, at).slice(0, 1_000);
    const rows = records.map(rowOf).filter((row) => row !== undefined);
    if (rows.length === 0 && records.length > 0) throw new SourceFailure("BAD_ROW");
    return rows;
  });
}

/** The service's row for each key, or `null` if it has none. */
export function fetchRemote(runtime: Runtime, table: ListedTable, keys: string[]): Promise<(Values | null)[]> {
  return asking(runtime, table, async (source, rowOf) => {
    const limit = pLimit(keysAtOnce);
    const signal = AbortSignal.timeout(allKeysMs);
    const rows = limit.map(keys, async (key) => {
      const record = await recordFor(runtime, table, source, key.trim(), signal);
      const row = record && rowOf(record);
      if (record && !row) throw new SourceFailure("BAD_ROW");
      recentIn(table).set(foldKey(key), { row: row ?? null });
      return row ?? null;
    });
    return rows.finally(() => limit.clearQueue());
  });
}

async function recordFor(
  runtime: Runtime,
  table: ListedTable,
  source: RemoteSource,
  key: string,
  signal: AbortSignal,
): Promise<Values | undefined> {
  const { rowPath, rowAt } = source.search;
  const path = pathOfRow(rowPath, key);
  if (path === undefined) return undefined;
  const reply = await get(runtime, source, path, { timeoutMs, signal });
  const namesRecord = placeholdersIn(rowPath.split("?", 1)[0] ?? "").length > 0;
  if (!reply.problem && (reply.status === 204 || (namesRecord && [404, 410].includes(reply.status ?? 0))))
    return undefined;

  const found = valueAt(outputOf(reply), rowAt);
  if (found === null) return undefined;
  const keyAt = source.columns[table.key] ?? table.key;
  const records = [found].flat();
  if (!records.every((record) => isRecord(record) && valueAt(record, keyAt) !== undefined))
    throw new SourceFailure("BAD_ROW");
  // A search may give near misses, and a path such as /suppliers/me another record altogether.
  return (records as Values[]).find((record) => foldKey(valueAt(record, keyAt)) === foldKey(key));
}

/** A key that could lead to another path, such as `..`, names no row. */
function pathOfRow(template: string, key: string): string | undefined {
  try {
    return filledPath(template, { params: { key } });
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

const causes: Record<string, "slow" | "unfit" | "notAllowed"> = {
  TIMEOUT: "slow",
  BAD_ROW: "unfit",
  NO_LIST: "unfit",
  NOT_ALLOWED: "notAllowed",
};

/** Runs `ask` with the table's source, and turns a failure into a refusal that names the table. */
async function asking<Result>(
  runtime: Runtime,
  table: ListedTable,
  ask: (source: RemoteSource, rowOf: (record: Values) => Values | undefined) => Promise<Result>,
): Promise<Result> {
  const stored = await runtime.db.dataTable.findUnique({ where: { id: BigInt(table.id) }, select: { source: true } });
  const source = stored?.source as RemoteSource | null | undefined;
  // A reference to another table is taken as the service gives it, since no transaction is open to check it in.
  const checker = new RowChecker(
    table,
    cellReaderFor(await runtime.directory.recent(), (_, key) => `${key}`),
  );
  const keyColumn = table.columns.find(({ key }) => key === table.key) as TableColumn;
  try {
    if (!source?.search) throw new SourceFailure("NO_CONNECTION");
    return await ask(source, (record) => {
      const [given = {}] = rowsFrom(table, source, [record]);
      const key = readKey(keyColumn, given[table.key]);
      const checked = Array.isArray(key) ? undefined : checker.check(key, given);
      return checked?.problems.length === 0 ? checked.values : undefined;
    });
  } catch (error) {
    if (!(error instanceof SourceFailure)) throw error;
    const cause = causes[error.problem] ?? "other";
    const what = {
      slow: "did not answer in time",
      unfit: "gave an answer that does not fit its columns",
      notAllowed: "may no longer be asked, since the right to its connection has ended",
      other: `failed (${error.message})`,
    };
    const message = `The service behind "${table.title}" ${what[cause]}. Try again, or tell the table's owners.`;
    throw refusal("SOURCE_FAILED", message, { cause, name: table.title, problem: error.problem, status: error.status });
  }
}
