import type { Field } from "../../../core/definition/field";
import type { Graph } from "../../../core/definition/graph";
import type { Json, Values } from "../../../core/definition/primitives";
import { fieldRights } from "../../../core/engine/form/rights";
import type { State } from "../../../core/engine/state";
import { closedTablesOf } from "../../../core/engine/table-rights";
import { Refusal } from "../../../core/refusal";
import { paced } from "../../../runtime/pace";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { summaryOf } from "../../requests/fields";
import { startableVersion, valuesSoFar } from "../catalogue/start-form";
import type { Actor } from "../catalogue/versions";
import type { DraftContent } from "./drafts";

export interface ListedDraft {
  id: string;
  flow: string;
  savedAt: string;
  /** The values that would stand for the request in a list, as far as they are valid yet. */
  summary: { field: Field; value: Json }[];
}

/** A person's drafts of new requests, newest first. */
export async function listDrafts(unit: UnitOfWork, actor: Actor): Promise<ListedDraft[]> {
  const drafts = await unit.tx.requestDraft.findMany({
    where: { username: actor.me.username, editsTo: null, submittedAs: null },
    orderBy: { savedAt: "desc" },
  });
  const graphs = new Map<string, Graph | undefined>();
  for (const { flow } of drafts) if (!graphs.has(flow)) graphs.set(flow, await graphIfStartable(unit, actor, flow));

  const listed: ListedDraft[] = [];
  const yieldIfDue = paced();
  for (const { id, flow, savedAt, content } of drafts) {
    const graph = graphs.get(flow);
    const { form } = JSON.parse(content) as DraftContent;
    listed.push({
      id,
      flow,
      savedAt: savedAt.toISOString(),
      summary: graph ? await draftSummary(unit, actor, graph, form) : [],
    });
    await yieldIfDue();
  }
  return listed;
}

async function graphIfStartable(unit: UnitOfWork, actor: Actor, flow: string): Promise<Graph | undefined> {
  try {
    return (await startableVersion(unit, actor, flow)).graph;
  } catch (error) {
    if (error instanceof Refusal && error.kind === "notFound") return undefined;
    throw error;
  }
}

async function draftSummary(
  unit: UnitOfWork,
  actor: Actor,
  graph: Graph,
  typed: Values,
): Promise<ListedDraft["summary"]> {
  const rightTo = fieldRights(graph, graph.start);
  // A field that the draft leaves out stays blank, and does not take its default.
  const blanks = Object.fromEntries(graph.fields.map(({ key }) => [key, null]));
  const form = await valuesSoFar(unit, actor, graph, { ...blanks, ...typed });
  const closedTables = closedTablesOf(graph, actor.me, actor.directory);
  return summaryOf(graph, { form } as State, { field: (key) => rightTo(key) !== "hidden", closedTables });
}
