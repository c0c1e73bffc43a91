import { type CheckOptions, checkFlow, type Problem } from "../../../core/definition/checks";
import type { Flow } from "../../../core/definition/flow";
import type { Subflows } from "../../../core/definition/graph";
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

interface Parent {
  id: bigint;
  version: number;
  flow: Flow;
  publishedBy: string;
  /** Its sub-processes before the proposal, and after it. */
  present: Subflows;
  proposed: Subflows;
}

/** The newest versions that run a flow which the proposal changes, as a sub-process at any depth. */
export async function parentsOf(tx: Tx, proposal: Proposal): Promise<Parent[]> {
  const { added, removed = [] } = proposal;
  const changed = added ? [added.name] : removed.map(({ name }) => name);
  const candidates = await tx.$queryRaw<Omit<Parent, "present" | "proposed">[]>`
    SELECT id, version, content AS flow, published_by AS "publishedBy" FROM process_define
    WHERE cardinality(children) > 0 AND id IN (
      SELECT DISTINCT ON (name) id FROM process_define
      WHERE id <> ALL (${removed.map(({ id }) => id)}::bigint[]) ORDER BY name, version DESC
    )
    ORDER BY name`;

  const parents: Parent[] = [];
  for (const candidate of candidates) {
    const { flow } = candidate;
    const present = await loadSubflows(flow, finder(tx));
    if (flow.name === added?.name || ![...present.values()].some(({ name }) => changed.includes(name))) continue;
    parents.push({ ...candidate, present, proposed: await loadSubflows(flow, finder(tx, proposal)) });
  }
  return parents;
}

/** The flows that could no longer be started after the proposal. */
export async function brokenParents(tx: Tx, proposal: Proposal, options?: CheckOptions): Promise<BrokenParent[]> {
  return (await parentsOf(tx, proposal)).flatMap(({ id, version, flow, present, proposed }) => {
    // Errors that the parent already has do not count. It may have been published before a check was added.
    const old = new Set(checkFlow(flow, { ...options, subflows: present }).map(({ message }) => message));
    const errors = checkFlow(flow, { ...options, subflows: proposed }).filter(
      ({ severity, message }) => severity === "error" && !old.has(message),
    );
    return errors.length > 0 ? { id, name: flow.name, version, errors } : [];
  });
}
