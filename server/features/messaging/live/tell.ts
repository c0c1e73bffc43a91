import type { Flow } from "../../../core/definition/flow";
import { memoised } from "../../../core/definition/memo";
import { type Event, formerReaders, incidents, type State } from "../../../core/engine";
import { standingOf } from "../../../runtime/actions/access";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import type { RequestChange, RequestHooks } from "../../../runtime/transaction/request-hooks";
import type { StoredRequest } from "../../../runtime/transaction/requests";
import { afterCommit, type UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import type { Topic } from "./topics";

/**
 * Publishes a change to these people's open pages, on any process, once the unit has committed. Usernames must be spelt
 * as in the directory.
 */
export function tell(unit: UnitOfWork, topic: Topic, usernames: readonly string[]): void {
  afterCommit(unit, () => {
    for (const username of usernames) unit.runtime.pubsub.publish(`${topic} ${username}`);
  });
}

function tellOfAction(unit: UnitOfWork, { request, before, events }: RequestChange): void {
  const { state } = request;
  const former = formerReaders(before, state);
  const people = new Set([state.starter, ...former]);
  if (former.length > 0) tell(unit, "notices", former);
  for (const event of events) {
    if (event.type === "TaskOpened" || event.type === "TaskClosed") tell(unit, "todo", event.actors);
    if (event.type === "RequestCopied" || event.type === "CopyRevoked") tell(unit, "copies", event.users);
    if ("actor" in event && event.actor) people.add(event.actor);
  }
  if (events.some(({ type }) => type === "IncidentRaised" || type === "IncidentResolved")) tellOwners(unit, request);
  // A single vote is published only to the starter and the actor. Otherwise each vote of a thousand would reload a
  // thousand pages.
  const isOneVote = events.every(({ type }) => partOfVote.includes(type));
  tell(unit, "requests", isOneVote ? [...people] : [...people, ...readersOf(state)]);
}

function tellOfRemoval(unit: UnitOfWork, request: StoredRequest): void {
  const people = [request.state.starter, ...readersOf(request.state)];
  for (const topic of ["todo", "copies", "requests"] as const) tell(unit, topic, people);
  if (incidents(request.state).length > 0) tellOwners(unit, request);
}

const partOfVote: Event["type"][] = ["TaskAgreed", "TaskRejected", "TaskClosed"];

function readersOf({ readers }: State): string[] {
  return Object.values(readers).flat();
}

function tellOwners(unit: UnitOfWork, { definition, directory }: StoredRequest): void {
  tell(unit, "incidents", ownersOf(directory)(definition.graph.flow));
}

const ownersOf = memoised((directory: Snapshot) =>
  memoised((flow: Flow) =>
    directory.people.flatMap((person) => (standingOf(flow, person, directory) === "none" ? [] : person.username)),
  ),
);

export const liveUpdateHooks: RequestHooks = {
  onAction: tellOfAction,
  onRemove(unit, requests) {
    for (const request of requests) tellOfRemoval(unit, request);
  },
};
