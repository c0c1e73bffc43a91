import type { State } from "../../core/engine/state";
import type { SavedRequest } from "../../db/store/rows";
import type { Definition, SubflowIds } from "../definitions";
import { directoryRevision, type Snapshot } from "../directory/snapshot";
import { refusal } from "../refusals";
import { flush, type UnitOfWork } from "./unit-of-work";

export interface StoredRequest extends SavedRequest {
  definition: Definition;
  /** The directory as it was when the request was read. */
  directory: Snapshot;
}

export type Id = string | bigint;

type Heading = [
  id: string,
  defineId: number,
  subflows: SubflowIds,
  businessKey: string | null,
  actions: number,
  createdAt: string,
  revision: string,
];

// After waiting for a lock, PostgreSQL reads only the locked row again. So the engine's state is all in that row.
// The small values share a column, since the driver's work on a row grows with its columns.
const select = `
  SELECT json_build_array(id::text, define_id, subflows, business_key, actions, created_at,
                          ${directoryRevision}::text) AS heading, state
  FROM process_instance`;

const reading = {
  one: `${select} WHERE id = $1::bigint`,
  // The sub-select hides the array's length, for which PostgreSQL would plan the statement anew each time.
  many: `${select} WHERE id = ANY ((SELECT $1::bigint[])::bigint[]) ORDER BY id`,
};
const locking = { one: `${reading.one} FOR NO KEY UPDATE`, many: `${reading.many} FOR NO KEY UPDATE` };

/** Locks in id order, so that two batches cannot deadlock. Ids that name no request are left out. */
export async function lockRequests(unit: UnitOfWork, ids: readonly Id[]): Promise<StoredRequest[]> {
  const busy = ids.map(String).find((id) => unit.inProgress.includes(id));
  if (busy) throw refusal("REQUEST_IN_PROGRESS", `Request ${busy} cannot be changed from within an action on it.`);

  const requests = await read(unit, ids, locking);
  for (const request of requests) unit.locked.set(request.id, request);
  return requests;
}

/** The request as this unit has left it. It is locked first, unless the unit holds it already. */
export async function lockRequest(unit: UnitOfWork, id: Id): Promise<StoredRequest> {
  const request = unit.locked.get(`${id}`) ?? (await lockRequests(unit, [id]))[0];
  if (!request) throw noSuchRequest(id);
  return request;
}

/** Reads without locking, in id order. */
export function readRequests(unit: UnitOfWork, ids: readonly Id[]): Promise<StoredRequest[]> {
  return read(unit, ids, reading);
}

export function noSuchRequest(id: Id): Error {
  return refusal("REQUEST_NOT_FOUND", `There is no request ${id} that you may see.`);
}

async function read(unit: UnitOfWork, ids: readonly Id[], { one, many }: typeof reading): Promise<StoredRequest[]> {
  if (ids.length === 0) return [];
  await flush(unit);
  const { tx, wire, runtime } = unit;
  const rows = await wire.read<{ heading: string; state: string }>(
    ids.length === 1 ? { sql: one, args: [`${ids[0]}`] } : { sql: many, args: [ids] },
  );

  const requests: StoredRequest[] = [];
  for (const { heading, state } of rows) {
    const [id, defineId, subflows, businessKey, actions, createdAt, revision] = JSON.parse(heading) as Heading;
    requests.push({
      id,
      businessKey,
      actions,
      createdAt: new Date(createdAt),
      state: JSON.parse(state) as State,
      definition: await runtime.definitions.stored(tx, defineId, subflows),
      directory: await runtime.directory.at(tx, BigInt(revision)),
    });
  }
  return requests;
}
