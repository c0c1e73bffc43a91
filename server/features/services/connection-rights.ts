import type { SubflowIds } from "../../runtime/definitions";
import type { Runtime } from "../../runtime/transaction/runtime";
import type { CallJob } from "./call-job";
import type { Allowed } from "./connection-settings";

/** A version of a flow, or a draft with the designer who is working on it. */
export interface ConnectionUser {
  flow: string;
  designer: string;
}

/**
 * A sub-process runs with the rights of the flow that runs it. Otherwise anybody could reach a connection by running an
 * allowed flow inside their own, with values of their choice.
 */
export function mayUse(allowed: Allowed | null, { flow, designer }: ConnectionUser): boolean {
  return !allowed || allowed.flows.includes(flow) || allowed.designers.includes(designer);
}

/**
 * Whether a request may still send this call or undo through a connection that is not open to all. An undo of a call
 * that went through the same connection is always sent, so that ending a right strands nothing at the service.
 */
export async function maySend(
  { db, definitions }: Runtime,
  request: bigint,
  { node, leg, target }: CallJob,
  allowed: Allowed,
): Promise<boolean> {
  const [version] = await db.$queryRaw<(ConnectionUser & { id: bigint; subflows: SubflowIds })[]>`
    SELECT d.id, d.name AS flow, d.published_by AS designer, i.subflows
    FROM process_instance i JOIN process_define d ON d.id = i.define_id WHERE i.id = ${request}`;
  if (!version) return false;
  if (mayUse(allowed, version)) return true;
  if (leg === 0 || !("connection" in target)) return false;
  const step = (await definitions.stored(db, version.id, version.subflows)).graph.nodes.get(node);
  return step?.type === "command" && "connection" in step.call && step.call.connection === target.connection;
}
