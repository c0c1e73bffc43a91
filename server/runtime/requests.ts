import { directoryRevision, type Snapshot } from "../directory/snapshot";
import type { State } from "../engine/state";
import { Prisma } from "../store/generated/client";
import type { SavedRequest } from "../store/rows";
import type { Definition, SubflowIds } from "./definitions";
import { refusal } from "./refusals";
import { flush, type Unit } from "./unit";

export interface StoredRequest extends SavedRequest {
  definition: Definition;
  /** The directory as it was when the request was read. */
  directory: Snapshot;
}

export type Id = string | bigint;

interface Row {
  id: string;
  defineId: number;
  subflows: SubflowIds;
  businessKey: string | null;
  state: string;
  actions: number;
  createdAt: Date;
  revision: bigint;
}

// After waiting for a lock, PostgreSQL reads only the locked row again. So the engine's state is all in that row.
const select = Prisma.sql`
  SELECT id::text, define_id AS "defineId", subflows, business_key AS "businessKey", state::text, actions,
         created_at AS "createdAt", ${directoryRevision} AS revision
  FROM process_instance p`;

/** Locks in id order, so that two batches cannot deadlock. Ids that name no request are left out. */
export async function lockRequests(unit: Unit, ids: readonly Id[]): Promise<StoredRequest[]> {
  const busy = ids.map(String).find((id) => unit.inProgress.includes(id));
  if (busy) throw refusal("REQUEST_IN_PROGRESS", `Request ${busy} cannot be changed from within an action on it.`);

  const requests = await read(unit, ids, Prisma.sql`FOR NO KEY UPDATE`);
  for (const request of requests) unit.locked.set(request.id, request);
  return requests;
}

/** The request as this unit has left it. It is locked first, unless the unit holds it already. */
export async function lockRequest(unit: Unit, id: Id): Promise<StoredRequest> {
  const request = unit.locked.get(`${id}`) ?? (await lockRequests(unit, [id]))[0];
  if (!request) throw noSuchRequest(id);
  return request;
}

/** Reads without locking, in id order. */
export function readRequests(unit: Unit, ids: readonly Id[]): Promise<StoredRequest[]> {
  return read(unit, ids, Prisma.empty);
}

export function noSuchRequest(id: Id): Error {
  return refusal("REQUEST_NOT_FOUND", `There is no request ${id} that you may see.`);
}

async function read(unit: Unit, ids: readonly Id[], lock: Prisma.Sql): Promise<StoredRequest[]> {
  if (ids.length === 0) return [];
  await flush(unit);
  const { tx, runtime } = unit;
  // The sub-select hides the array's length, for which PostgreSQL would plan the statement anew each time.
  const wanted =
    ids.length === 1
      ? Prisma.sql`p.id = ${`${ids[0]}`}::bigint`
      : Prisma.sql`p.id = ANY ((SELECT ${ids.map(String)}::bigint[])::bigint[]) ORDER BY p.id`;
  const rows = await tx.$queryRaw<Row[]>`${select} WHERE ${wanted} ${lock}`;

  const requests: StoredRequest[] = [];
  for (const { defineId, subflows, state, revision, ...row } of rows) {
    requests.push({
      ...row,
      state: JSON.parse(state) as State,
      definition: await runtime.definitions.stored(tx, defineId, subflows),
      directory: await runtime.directory.at(tx, revision),
    });
  }
  return requests;
}
