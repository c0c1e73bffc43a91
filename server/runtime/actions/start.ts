import { start } from "../../core/engine";
import type { Start } from "../../core/engine/command";
import { noSuchFlow } from "../definitions";
import { directoryRevision, type Snapshot } from "../directory/snapshot";
import { refusal } from "../refusals";
import type { StoredRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { applyTransition, worldOf } from "./action";

/** All that a new request needs from the database. */
export interface PreparedStart {
  id: string;
  number: string;
  flow: string;
  /** The id of the flow's newest version, or null if no flow has this name. */
  defineId: string | null;
  enabled: boolean | null;
  directory: Snapshot;
}

const prepareSql = `
  SELECT next_id() AS id, nextval('process_instance_number_seq') AS number, flow, newest.id AS "defineId", enabled,
         ${directoryRevision} AS revision
  FROM json_array_elements_text($1::json) WITH ORDINALITY AS wanted(flow, place)
  LEFT JOIN LATERAL (
    SELECT id, enabled FROM process_define WHERE name = flow
    ORDER BY version DESC LIMIT 1 FOR KEY SHARE
  ) newest ON true
  ORDER BY place`;

/**
 * Prepares one start for each flow name, in order. The flows' versions cannot be removed until the transaction ends.
 */
export async function prepareStarts({ tx, pg, runtime }: UnitOfWork, flows: string[]): Promise<PreparedStart[]> {
  const rows = await pg.read<Omit<PreparedStart, "directory"> & { revision: string }>({
    sql: prepareSql,
    args: [JSON.stringify(flows)],
  });
  const directory = await runtime.directory.at(tx, BigInt(rows[0]?.revision ?? 0));
  return rows.map(({ id, number, flow, defineId, enabled }) => ({ id, number, flow, defineId, enabled, directory }));
}

export async function startRequest(
  unit: UnitOfWork,
  { id, number, flow, defineId, enabled, directory }: PreparedStart,
  { businessKey, ...command }: Start & { businessKey?: string },
): Promise<StoredRequest> {
  if (defineId === null) throw noSuchFlow(flow);
  if (!enabled) throw refusal("FLOW_DISABLED", `The flow "${flow}" is switched off, and starts no new requests.`);

  const definition = await unit.runtime.definitions.byId(unit.tx, BigInt(defineId));
  const createdAt = new Date(unit.now);
  const transition = start(
    definition.graph,
    command,
    worldOf(unit, { id, number, createdAt, directory }, command.actor),
  );
  const { state } = transition;
  const unsaved = { id, number, businessKey: businessKey ?? null, actions: 0, createdAt, state, definition, directory };
  return applyTransition(unit, unsaved, transition, command.actor);
}
