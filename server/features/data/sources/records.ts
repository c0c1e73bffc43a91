import type { TableDefinition } from "../../../core/definition/data-table";
import { isRecord } from "../../../core/definition/plain-json";
import type { Json, Values } from "../../../core/definition/primitives";
import { valueAt } from "../../../core/definition/reply-path";
import type { TableSource } from "../../../core/definition/table-source";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { sendThrough } from "../../services/open-transports";
import type { AttemptProblem } from "../../services/trace-view";
import type { TransportReply } from "../../services/transports/transport";

/** A table's source as it is stored. */
export interface StoredSource extends TableSource {
  /** Whose right to the connection it uses. Absent if an administrator saved it. */
  designer?: string;
}

/** Why a service's rows could not be read. It holds none of the service's own text, which any reader may see. */
export class SourceFailure extends Error {
  constructor(
    readonly problem:
      | AttemptProblem
      | "BAD_STATUS"
      | "NO_LIST"
      | "BAD_ROW"
      | "PAGES_REPEAT"
      | "BAD_LINK"
      | "TOO_MANY_ROWS",
    readonly status?: number,
  ) {
    super(status ? `HTTP ${status}` : problem);
  }
}

/** A page of a list may be far larger than a step's reply. */
const maxBytes = 20 * 2 ** 20;

export function get(
  runtime: Runtime,
  { connection, designer }: StoredSource,
  path: string,
  options: { timeoutMs: number; signal?: AbortSignal },
): Promise<TransportReply> {
  const by = designer === undefined ? undefined : { flow: "", designer };
  return sendThrough(runtime, connection, { method: "GET", path, by, maxBytes, ...options });
}

export function outputOf(reply: TransportReply): Json {
  if (reply.outcome === "applied" && !reply.unreadable) return reply.output;
  throw reply.problem ? new SourceFailure(reply.problem) : new SourceFailure("BAD_STATUS", reply.status);
}

/** The list in a reply. One that is missing is a failure and not an empty list, which would retire every row. */
export function recordsIn(reply: TransportReply, at: string | undefined): Values[] {
  const output = outputOf(reply);
  const list = reply.status === 204 ? [] : valueAt(output, at);
  if (Array.isArray(list) && list.every(isRecord)) return list as Values[];
  throw new SourceFailure("NO_LIST");
}

/**
 * Picks each column's value out of the service's records. A column that none of them has, and that the source does not
 * name, is left out, so that owners can keep it by hand.
 */
export function rowsFrom(table: Pick<TableDefinition, "columns">, source: TableSource, records: Values[]): Values[] {
  const columns = table.columns.flatMap(({ key, type }) => {
    const path = source.columns[key] ?? key;
    const isGiven = key in source.columns || records.some((record) => valueAt(record, path) !== undefined);
    return isGiven ? [{ key, path, isDate: type === "date" }] : [];
  });
  return records.map((record) =>
    Object.fromEntries(
      columns.map(({ key, path, isDate }) => {
        const value = valueAt(record, path) ?? null;
        // Many services write a date as a time at midnight.
        return [key, isDate && typeof value === "string" ? value.replace(/T.*/, "") : value];
      }),
    ),
  );
}
