import { dequal } from "dequal";
import { type Field, signatureOf } from "../../definition/field";
import type { Graph, GraphNode } from "../../definition/graph";
import { nodeKinds } from "../../definition/node";
import type { Values } from "../../definition/primitives";
import { type Link, linksIn } from "../../definition/request-field";
import { undoTargets } from "../../definition/service";
import { Refusal } from "../../refusal";
import { isUnderWay } from "../calls";
import type { RepairAct } from "../command";
import { keepFacts } from "../facts";
import { recordEdit, validValues } from "../form/submit";
import { refusal } from "../refusals";
import type { Run } from "../run";
import type { Call, State, Token } from "../state";
import { expectRepairable } from "./administer";

export const migrationCommands = { Migrate: migrate };

/** A token can wait for these at any kind of node. */
const waitsAnywhere: Token["waits"][] = ["entry", "answer", "repair"];

/**
 * Moves a request to another version, `run.graph`. Refuses unless its tokens, calls and values all fit that version.
 */
function migrate(run: Run, move: RepairAct & { fromVersion: number; toVersion: number }): void {
  const { graph, state } = run;
  expectRepairable(state);
  if (state.kept.length > 0) throw impossible("it is asking earlier steps again after an edit", { cause: "reasking" });
  for (const token of state.tokens) {
    const node = graph.nodes.get(token.node);
    const fits = node && (waitsAnywhere.includes(token.waits) || nodeKinds[node.type].waitsFor === token.waits);
    if (!fits) throw noSuchStep("it waits at", token.node);
    if (token.resumeAt !== undefined && !graph.nodes.has(token.resumeAt)) {
      throw noSuchStep("it is to resume at", token.resumeAt);
    }
  }
  for (const call of state.calls) {
    const { node } = call;
    if (isUnderWay(call) || call.owed) throw impossible(`a call of "${node}" is under way`, { cause: "calling", node });
    if (!canKeep(graph.nodes.get(node), call)) {
      throw impossible(`the new version could not undo "${node}"`, { cause: "undo", node });
    }
  }
  // The new version would show what the steps made of the value, and could read their output.
  const exposed = run.world.directory.attributes.find(
    ({ key, private: isPrivate }) =>
      isPrivate && Object.hasOwn(state.facts?.attributes ?? {}, key) && !graph.flow.privateAttributes?.includes(key),
  );
  if (exposed) {
    const because = `it holds the private attribute "${exposed.key}", which the new version does not list`;
    throw impossible(because, { cause: "private", field: exposed.key });
  }
  keepFacts(run);
  const values = valuesUnderNewForm(run);

  run.events.push({ ...move, type: "RequestMigrated" });
  recordEdit(run, move.actor, values);
  const [first] = state.trail;
  if (first) first.node = graph.start.id;
  // Remove the visits to steps that the new version lacks, and link their successors to their predecessors.
  for (const gone of state.trail.filter((visit) => !graph.nodes.has(visit.node))) {
    state.trail = state.trail.filter((visit) => visit !== gone);
    for (const later of [...state.trail, ...state.tokens, ...state.calls]) {
      later.after &&= later.after.flatMap((id) => (id === gone.id ? gone.after : [id]));
    }
  }
}

function canKeep(node: GraphNode | undefined, call: Call): boolean {
  return (node?.type === "query" || node?.type === "command") && (!call.undoable || undoTargets(node).length > 0);
}

function valuesUnderNewForm(run: Run): Values {
  const { form } = run.state;
  let values: Values;
  try {
    values = validValues(run, [], () => false, false);
  } catch (error) {
    // Give no details: the form problem's message could reveal a hidden value to the flow's owner.
    throw error instanceof Refusal ? impossible("its values do not fit the new form", { cause: "values" }) : error;
  }
  const lost = Object.keys(form).find((key) => !dequal(form[key], values[key]));
  if (lost !== undefined) throw lostValue(lost);
  return values;
}

/**
 * Refuses to carry a chosen row into a field that is no lookup of the same table. The command cannot tell, since it sees
 * only the new version. There the row would pass for one of another table, and be shown to that table's readers. So
 * would a row that is only in the field's history.
 */
export function expectSameTables(before: readonly Field[], after: readonly Field[], { form, changedAt }: State): void {
  function keepsTables(old: Field, fields: readonly Field[]): boolean {
    const field = fields.find(({ key }) => key === old.key);
    if (old.type === "lookup") return field !== undefined && signatureOf(field) === signatureOf(old);
    return (
      old.type !== "table" ||
      old.columns.every((column) => keepsTables(column, field?.type === "table" ? field.columns : []))
    );
  }
  // A link is checked when it is made, so a text must not turn into one either.
  const links = linksIn(before, form);
  const wasLink = ({ key, field }: Link): boolean =>
    links.some((old) => old.key === key && old.field.key === field.key && old.field.flow === field.flow);
  const unchecked = linksIn(after, form).find((link) => !wasLink(link));
  if (unchecked) throw lostValue(unchecked.key);
  const lost = before.find((old) => (old.key in form || old.key in changedAt) && !keepsTables(old, after));
  if (lost) throw lostValue(lost.key);
}

/** Refuses to let someone move a request to a version without a table that they may not read, which could show its rows. */
export function expectTablesStayClosed(closed: readonly string[], target: Graph): void {
  if (closed.every((name) => target.tables?.some((table) => table.name === name))) return;
  throw impossible("it has read a table that you may not read, and the new version does not use that table", {
    cause: "table",
  });
}

function lostValue(field: string): Error {
  return impossible(`the new form would change or lose the value of "${field}"`, { cause: "value", field });
}

function noSuchStep(what: string, node: string): Error {
  return impossible(`${what} "${node}", and the new version has no such step`, { cause: "step", node });
}

function impossible(because: string, details: { cause: string; node?: string; field?: string }): Error {
  return refusal("MIGRATION_IMPOSSIBLE", `This request cannot be migrated: ${because}.`, details);
}
