import type { StarterFacts } from "../../../core/definition/expression";
import type { Field } from "../../../core/definition/field";
import type { Flow } from "../../../core/definition/flow";
import { checkForm } from "../../../core/definition/form";
import { fieldRights, inAudience, type PickOffer, startPicks } from "../../../core/engine";
import { formFacts } from "../../../core/engine/facts";
import { type Definition, noSuchFlow } from "../../../runtime/definitions";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { visibleFields } from "../../requests/fields";
import { type Actor, newestVersion } from "./versions";

export interface StartForm extends Pick<Flow, "name" | "title" | "description" | "otherValues"> {
  id: string;
  version: number;
  /** Those hidden from the starter are left out. */
  fields: Field[];
  editable: string[];
  starter: StarterFacts;
  picks: (PickOffer & { title: string })[];
}

/** The version that a flow's name starts. A flow that the caller cannot start looks like one that does not exist. */
export async function startableVersion(
  { tx, runtime }: UnitOfWork,
  { me, directory }: Actor,
  flow: string,
): Promise<Definition> {
  const newest = await newestVersion(tx, flow);
  if (!newest?.enabled) throw noSuchFlow(flow);
  const definition = await runtime.definitions.byId(tx, newest.id);
  const { starters } = definition.graph.flow;
  if (starters && !inAudience(starters, me, directory)) throw noSuchFlow(flow);
  return definition;
}

/** What the start screen needs. */
export async function startFormOf(
  unit: UnitOfWork,
  { me, directory }: Actor,
  flow: string,
  sent: Record<string, unknown>,
): Promise<StartForm> {
  const { id, version, graph } = await startableVersion(unit, { me, directory }, flow);
  const { name, title, description, otherValues } = graph.flow;

  const rightTo = fieldRights(graph, graph.start);
  const mayEdit = (key: string): boolean => rightTo(key) === "edit";
  const fields = visibleFields(graph, { field: (key) => rightTo(key) !== "hidden" });
  const world = { now: unit.now, directory };
  const starter = formFacts({ graph, state: { starter: me.username }, world });
  // The form is only partly filled in, so its problems are ignored.
  const edits = Object.fromEntries(Object.entries(sent).filter(([key]) => mayEdit(key)));
  const { values } = checkForm({ fields: graph.fields, otherValues }, edits, { starter, fresh: true, mayEdit });
  const picks = startPicks(graph, me.username, values, world).map((pick) => ({
    ...pick,
    title: graph.nodes.get(pick.node)?.title ?? pick.node,
  }));
  const editable = fields.map(({ key }) => key).filter(mayEdit);
  return { id: `${id}`, name, version, title, description, otherValues, fields, editable, starter, picks };
}
