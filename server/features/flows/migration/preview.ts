import { Refusal } from "../../../core/refusal";
import { numberOf } from "../../../core/request-number";
import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { planMigration } from "../../../runtime/actions/action";
import { type Definition, noSuchFlow } from "../../../runtime/definitions";
import type { Page } from "../../../runtime/paging";
import { readUpTo, type StoredRequest } from "../../../runtime/transaction/requests";
import { named, titleOf } from "../../requests/naming";

/** In characters of JSON. A page of large requests ends early. */
const maxPageLength = 4_000_000;

export interface Candidate {
  id: string;
  number: string;
  starter: string;
  /** The version that it runs now. */
  version: number;
  /** What `migrate` would be refused with. Absent if the request fits. */
  obstacle?: Pick<Refusal, "reason" | "message" | "details"> & {
    /** The title of the step, or the label of the field, that has no place in the chosen version. */
    subject?: string;
  };
}

export interface MigrationPreview extends Page<Candidate> {
  title: string;
  /** The version that the requests were tried on, and all of the flow's, the newest first. */
  version: number;
  versions: number[];
}

interface Question {
  flow: string;
  version?: number;
  limit: number;
  cursor?: string | null;
}

/** Tries one page of a flow's open requests on a version, with the engine that would migrate them. It writes nothing. */
export async function previewMigration(
  reader: Reader,
  { flow, version, limit, cursor }: Question,
): Promise<MigrationPreview> {
  const { unit } = reader;
  const { tx } = unit;
  const versions = await tx.processDefine.findMany({
    where: { name: flow },
    orderBy: { version: "desc" },
    select: { id: true, version: true },
  });
  const administered = await administeredVersions(reader);
  const mine = versions.map(({ id }) => id).filter((id) => administered?.includes(id) ?? true);
  if (mine.length === 0) throw noSuchFlow(flow);

  const target = await unit.runtime.definitions.byName(tx, flow, version);
  const open = { endedAt: null, defineId: { in: mine.filter((id) => id !== BigInt(target.id)) } };
  const found = await tx.processInstance.findMany({
    where: { ...open, id: { gt: BigInt(cursor ?? 0) } },
    orderBy: { id: "asc" },
    select: { id: true },
    take: limit + 1,
  });
  const ids = found.map(({ id }) => `${id}`);
  const read = await readUpTo(unit, ids.slice(0, limit), maxPageLength);
  const requests = read.filter((request) => request !== undefined);
  const obstacles: Candidate["obstacle"][] = [];
  for (const request of requests) obstacles.push(await obstacleOf(reader, request, target));
  return {
    title: target.graph.flow.title,
    version: target.version,
    versions: versions.map(({ version }) => version),
    items: requests.map((request, place) => ({
      id: request.id,
      number: numberOf({ name: flow }, request),
      starter: named(request.directory, request.state.starter).name,
      version: request.definition.version,
      obstacle: obstacles[place],
    })),
    total: await tx.processInstance.count({ where: open }),
    nextCursor: ids.length > read.length ? (ids[read.length - 1] ?? null) : null,
  };
}

async function obstacleOf(
  { unit, me }: Reader,
  request: StoredRequest,
  target: Definition,
): Promise<Candidate["obstacle"]> {
  try {
    await planMigration(unit, request, target, { actor: me.username, reason: "" });
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { reason, message, details } = error;
    const { graph } = request.definition;
    const { node, field } = details as { node?: string; field?: string };
    const subject = node ? titleOf(graph, node) : (graph.fields.find(({ key }) => key === field)?.label ?? field);
    return { reason, message, details, subject };
  }
}
