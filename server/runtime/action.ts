import { keepUses, newUses, type Use } from "../attachments/uses";
import { directoryFor } from "../auth/built-in";
import { writeBusinessTable } from "../business-table/write";
import { execute, type Transition, wakeAt } from "../engine";
import type { Command } from "../engine/command";
import type { State } from "../engine/state";
import type { World } from "../engine/world";
import { webhookJobs } from "../events/parcel";
import { answer } from "../extensions/answers";
import { intercept, interceptionsOf } from "../extensions/interceptors";
import { announceEvents } from "../extensions/listeners";
import { timerChanges } from "../jobs/timer";
import { tellOfAction } from "../live/tell";
import { notify } from "../notices/notify";
import { callJobChanges } from "../services/job-changes";
import { rowsOf } from "../store/rows";
import { type Id, lockRequest, type StoredRequest } from "./requests";
import { attempt, flush, type Unit } from "./unit";

/**
 * Runs a command on a request, and leaves its writes pending on the unit. If it throws, it leaves nothing.
 * The engine checks the actor's part in the flow. Whether they may see or repair the request is the caller's to check.
 */
export async function runCommand(unit: Unit, id: Id, command: Command): Promise<StoredRequest> {
  const request = await lockRequest(unit, id);
  const actor = "actor" in command ? command.actor : undefined;
  const transition = execute(request.definition.graph, request.state, command, worldOf(unit, request, actor));
  if (transition.events.length === 0 && !transition.question) return request;
  return carryOut(unit, request, transition, actor);
}

/** Moves a request to another version of its flow, by default the newest. The engine refuses if it does not fit. */
export async function migrateRequest(
  unit: Unit,
  request: StoredRequest,
  { version, actor, reason }: { version?: number; actor: string; reason: string },
): Promise<StoredRequest> {
  const { graph, version: fromVersion } = request.definition;
  const definition = await unit.runtime.definitions.byName(unit.tx, graph.flow.name, version);
  const command = { type: "Migrate", fromVersion, toVersion: definition.version, actor, reason } as const;
  const transition = execute(definition.graph, request.state, command, worldOf(unit, request, actor));
  return carryOut(unit, { ...request, definition }, transition, actor);
}

export function worldOf({ now }: Unit, { directory }: Pick<StoredRequest, "directory">, actor = ""): World {
  return { now, directory: directoryFor(actor, directory) };
}

/** Saves what the engine decided, and gives the application's rules their say. */
export function carryOut(
  unit: Unit,
  request: StoredRequest,
  transition: Transition,
  actor?: string,
): Promise<StoredRequest> {
  const { graph } = request.definition;
  const isOrdinary =
    !transition.question &&
    !graph.flow.businessTable &&
    filesAdded(request, transition).length === 0 &&
    interceptionsOf(unit.runtime.config, graph, transition.moves).length === 0;
  if (isOrdinary) return save(unit, request, transition, actor);
  return attempt(unit, (unit) => saveAndConsult(unit, request, transition, actor));
}

async function saveAndConsult(
  unit: Unit,
  before: StoredRequest,
  transition: Transition,
  actor?: string,
): Promise<StoredRequest> {
  const { question, moves } = transition;
  const request = await save(unit, before, transition, actor);
  const { id, definition, state, directory } = request;
  const { graph } = definition;

  const files = filesAdded(before, transition);
  if (files.length > 0) {
    await flush(unit);
    await keepUses(unit.tx, id, files, actor);
  }
  if (graph.flow.businessTable) {
    await flush(unit);
    await writeBusinessTable(unit, { id, graph, state, before: savedState(before), directory });
  }
  await intercept(unit, request, moves, actor);
  if (!question) return request;

  const command = {
    type: "Answer",
    token: question.token,
    answer: await answer(unit, request, question, actor),
  } as const;
  return saveAndConsult(unit, request, execute(graph, state, command, worldOf(unit, request, actor)), actor);
}

async function save(
  unit: Unit,
  before: StoredRequest,
  { state, events }: Transition,
  actor?: string,
): Promise<StoredRequest> {
  const { id, definition } = before;
  const request = { ...before, state, actions: before.actions + 1 };
  const saved = savedState(before);

  if (unit.pending.actions.has(id)) await flush(unit);
  const rows = rowsOf(request, events, worldOf(unit, request, actor).directory, unit.now);
  unit.pending.actions.set(id, Object.assign(rows, { notices: notify(unit, request, events, actor) }));
  unit.pending.jobs.push(
    ...timerChanges(id, saved && wakeAt(saved), wakeAt(state)),
    ...callJobChanges(id, definition.graph, events),
    ...webhookJobs(request, events, unit.now),
  );
  unit.locked.set(id, request);
  announceEvents(unit, request, events);
  tellOfAction(unit, request, events);
  return request;
}

function filesAdded(before: StoredRequest, { state, events }: Transition): Use[] {
  // Under another version's form, what is now a list of files may have come in unchecked.
  const checked = events.some(({ type }) => type === "RequestMigrated") ? undefined : savedState(before)?.form;
  return newUses(before.definition.graph.fields, checked, state.form);
}

/** A request that is just starting has none. */
function savedState({ actions, state }: StoredRequest): State | undefined {
  return actions > 0 ? state : undefined;
}
