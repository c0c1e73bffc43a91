import type { Graph } from "../../../core/definition/graph";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import type { SubflowIds } from "../../../runtime/definitions";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact, type UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { Rehearsal } from "./rehearse";
import type { PastRequest } from "./reroutes";

const maxRequests = 10_000;
const pageSize = 200;

interface Row {
  id: string;
  graph: Graph;
  /** JSON, which is parsed only when its turn comes. */
  state: string;
}

/** The newest requests of those versions of a flow that the reader owns. Each page is a short transaction of its own. */
export async function pastRequests(reader: Reader, flow: string): Promise<Rehearsal["past"]> {
  const { tx, runtime } = reader.unit;
  const where = { name: flow, id: { in: await administeredVersions(reader) } };
  const versions = (await tx.processDefine.findMany({ where, select: { id: true } })).map(({ id }) => id);
  const [{ ids }] = await tx.$queryRaw<[{ ids: string[] }]>`
    SELECT ARRAY(
      SELECT id::text FROM process_instance request WHERE define_id = ANY(${versions}::int[])
      ORDER BY request.id DESC LIMIT ${maxRequests}
    ) AS ids`;
  return { total: ids.length, pages: pagesOf(runtime, ids) };
}

async function* pagesOf(runtime: Runtime, ids: string[]): AsyncGenerator<Iterable<PastRequest>> {
  for (let first = 0; first < ids.length; first += pageSize) {
    const page = ids.slice(first, first + pageSize);
    yield parsed(await transact(runtime, (unit) => read(unit, page), { readOnly: true }));
  }
}

async function read({ tx, runtime }: UnitOfWork, ids: string[]): Promise<Row[]> {
  const stored = await tx.$queryRaw<(Omit<Row, "graph"> & { defineId: number; subflows: SubflowIds })[]>`
    SELECT id::text, define_id AS "defineId", subflows, state::text
    FROM process_instance request WHERE id = ANY(${ids}::bigint[]) ORDER BY request.id DESC`;
  const rows: Row[] = [];
  for (const { id, defineId, subflows, state } of stored) {
    rows.push({ id, state, graph: (await runtime.definitions.stored(tx, defineId, subflows)).graph });
  }
  return rows;
}

function* parsed(rows: Row[]): Generator<PastRequest> {
  for (const row of rows) yield { ...row, state: JSON.parse(row.state) };
}
