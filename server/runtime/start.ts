import { directoryRevision, type Snapshot } from "../directory/snapshot";
import { start } from "../engine";
import type { Start } from "../engine/command";
import { carryOut, worldOf } from "./action";
import { type Definition, noSuchFlow } from "./definitions";
import { refusal } from "./refusals";
import type { StoredRequest } from "./requests";
import type { Unit } from "./unit";

/** All that a new request needs from the database. */
export interface Opening {
  id: string;
  definition: Definition;
  directory: Snapshot;
}

/** Finds the version that a flow's name starts, and keeps it from being removed until the transaction ends. */
export async function openRequest({ tx, runtime }: Unit, flow: string): Promise<Opening> {
  const [row] = await tx.$queryRaw<{ id: string; defineId: number; enabled: boolean; revision: bigint }[]>`
    SELECT nextval('process_instance_id_seq')::text AS id, id AS "defineId", enabled, ${directoryRevision} AS revision
    FROM (
      SELECT id, enabled FROM process_define WHERE name = ${flow} AND NOT retired
      ORDER BY version DESC LIMIT 1 FOR KEY SHARE
    ) newest`;
  if (!row) throw noSuchFlow(flow);
  if (!row.enabled) throw refusal("FLOW_DISABLED", `The flow "${flow}" is switched off, and starts no new requests.`);
  return {
    id: row.id,
    definition: await runtime.definitions.byId(tx, row.defineId),
    directory: await runtime.directory.at(tx, row.revision),
  };
}

export function startRequest(
  unit: Unit,
  opening: Opening,
  command: Start,
  businessKey?: string,
): Promise<StoredRequest> {
  const transition = start(opening.definition.graph, command, worldOf(unit, opening, command.actor));
  const unsaved = {
    state: transition.state,
    businessKey: businessKey ?? null,
    actions: 0,
    createdAt: new Date(unit.now),
  };
  return carryOut(unit, { ...opening, ...unsaved }, transition, command.actor);
}
