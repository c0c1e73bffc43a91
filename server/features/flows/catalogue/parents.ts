import { checkFlow, type Known, type Problem } from "../../../core/definition/checks";
import type { Flow } from "../../../core/definition/flow";
import { loadSubflows } from "../../../core/definition/subflows";
import type { Tx } from "../../../db/client/database";
import { flowOf } from "./versions";

/** A change to the catalogue that has not been made yet. */
export interface Proposal {
  added?: Flow;
  removed?: { id: bigint; name: string }[];
}

export interface BrokenParent {
  id: bigint;
  name: string;
  version: number;
  errors: Problem[];
}

/** Finds sub-processes as if the proposal had been carried out. */
export function finder(
  tx: Tx,
  { added, removed = [] }: Proposal = {},
): (name: string, version?: number) => Promise<Flow | undefined> {
  return async (name, version) => {
    if (name === added?.name && version === undefined) return added;
    const found = await tx.processDefine.findFirst({
      where: { name, version, id: { notIn: removed.map(({ id }) => id) } },
      orderBy: { version: "desc" },
      select: { content: true },
    });
    return found ? flowOf(found) : undefined;
  };
}

/** The flows that could no longer be started after the proposal, because of a sub-process at any depth. */
export async function brokenParents(tx: Tx, proposal: Proposal, known?: Known): Promise<BrokenParent[]> {
  const { added, removed = [] } = proposal;
  const changed = added ? [added.name] : removed.map(({ name }) => name);
  const parents = await tx.$queryRaw<{ id: bigint; version: number; flow: Flow }[]>`
    SELECT id, version, content AS flow FROM process_define
    WHERE cardinality(children) > 0 AND id IN (
      SELECT DISTINCT ON (name) id FROM process_define
      WHERE id <> ALL (${removed.map(({ id }) => id)}::bigint[]) ORDER BY name, version DESC
    )
    ORDER BY name`;

  const broken: BrokenParent[] = [];
  for (const { id, version, flow } of parents) {
    const present = await loadSubflows(flow, finder(tx));
    if (flow.name === added?.name || ![...present.values()].some(({ name }) => changed.includes(name))) continue;
    const subflows = await loadSubflows(flow, finder(tx, proposal));
    // Errors that the parent already has do not count. It may have been published before a check was added.
    const old = new Set(checkFlow(flow, { subflows: present, known }).map(({ message }) => message));
    const errors = checkFlow(flow, { subflows, known }).filter(
      ({ severity, message }) => severity === "error" && !old.has(message),
    );
    if (errors.length > 0) broken.push({ id, name: flow.name, version, errors });
  }
  return broken;
}
