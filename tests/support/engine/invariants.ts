import assert from "node:assert/strict";
import type { Graph } from "../../../server/core/definition/graph";
import {
  type Directory,
  type Event,
  type EventOf,
  fieldRights,
  incidents,
  isHeld,
  isOpen,
  openTasks,
  type State,
} from "../../../server/core/engine";
import { castBy, entitledTo, pendingSeats, votes } from "../../../server/core/engine/ballot";
import { outdatedSeats } from "../../../server/core/engine/form/guards";
import { isBannedStarter } from "../../../server/core/engine/people/admit";
import { nodeOf } from "../../../server/core/engine/run";

/**
 * Rebuilds the inbox, incidents and calls from the events alone, as the store and the services would, to compare with
 * the state.
 */
export class Witness {
  readonly inbox = new Set<string>();
  readonly incidents = new Set<number>();
  /** Forward calls that have a job. */
  readonly calling = new Set<number>();
  private readonly started = new Set<number>();
  /** Calls that applied or may have, and were not undone, oldest first. */
  applied: number[] = [];
  undoing?: { call: number; index: number };
  /** Who has acted at a node, or in whose name, as `node:person`. */
  readonly acted = new Set<string>();
  /** The form's revision when each task was first opened for a person, by `task:person`. */
  private readonly openedAt = new Map<string, number>();
  private readonly edits: EventOf<"FormEdited">[] = [];

  /** The fields that someone else has changed since a task was first opened for this person. */
  editedSinceOpening(task: number, person: string): string[] {
    const edits = this.edits.filter(
      ({ actor, revision }) => actor !== person && revision > (this.openedAt.get(`${task}:${person}`) ?? 0),
    );
    return edits.flatMap(({ changes }) => Object.keys(changes));
  }

  see(event: Event): void {
    if ("task" in event && "actor" in event && !["TaskClaimed", "TaskReleased", "PeopleRemoved"].includes(event.type)) {
      this.acted.add(`${event.node}:${event.actor}`);
      if ("for" in event && event.for) this.acted.add(`${event.node}:${event.for}`);
    }
    switch (event.type) {
      case "FormEdited":
        this.edits.push(event);
        break;
      case "TaskOpened":
        for (const key of event.actors.map((actor) => `${event.task}:${actor}`)) {
          this.inbox.add(key);
          if (!this.openedAt.has(key)) this.openedAt.set(key, this.edits.at(-1)?.revision ?? 0);
        }
        break;
      case "TaskClosed":
        for (const actor of event.actors)
          assert(this.inbox.delete(`${event.task}:${actor}`), "closed what was not open");
        break;
      case "IncidentRaised":
        this.incidents.add(event.incident);
        if (event.reason !== "DATABASE_RESTORED") break;
        this.calling.clear();
        this.undoing = undefined;
        break;
      case "IncidentResolved":
        this.incidents.delete(event.incident);
        break;
      case "CallStarted":
        assert(!this.undoing || this.started.has(event.call), "a call started during an undo");
        this.started.add(event.call);
        this.calling.add(event.call);
        break;
      case "CallSettled":
        this.calling.delete(event.call);
        if (event.outcome === "applied" || event.outcome === "unknown") this.applied.push(event.call);
        break;
      case "UndoStarted":
        assert(!this.undoing || (event.resent && this.undoing.call === event.call), "two undos ran at once");
        assert(this.applied.includes(event.call), "undid a call that did not apply");
        if (!event.incomplete) this.undoing = { call: event.call, index: event.index };
        break;
      case "UndoSettled":
        this.undoing = undefined;
        break;
    }
  }
}

/** Holds after every command of every scenario, written or random. */
export function checkInvariants(graph: Graph, state: State, directory: Directory, witness: Witness): void {
  const tasks = openTasks(state);
  if (isOpen(state)) assert(isHeld(state, directory), "an open request is held by nothing");
  else assert.deepEqual([state.tokens, tasks, incidents(state), [...witness.calling]], [[], [], [], []]);

  const inbox = tasks.flatMap(({ id, actors }) => actors.map((actor) => `${id}:${actor}`));
  assert.deepEqual([...witness.inbox].sort(), inbox.sort(), "the inbox differs from the open tasks");
  assert.deepEqual(
    [...witness.incidents].sort(),
    incidents(state)
      .map(({ id }) => id)
      .sort(),
  );
  if (state.restored) assert(witness.calling.size === 0 && !witness.undoing, "a restored request sent something");
  for (const call of state.restored ? [] : state.calls) {
    if (call.phase === "calling" || call.phase === "stopping")
      assert(witness.calling.has(call.id), "a call has no job");
    if (call.phase === "undoing" && !call.incident) assert.equal(witness.undoing?.call, call.id, "an undo has no job");
  }

  checkReaders(state, witness);
  for (const { id, node, actors } of tasks) {
    const rightTo = fieldRights(graph, nodeOf(graph, node));
    const unseen = actors.flatMap((actor) => witness.editedSinceOpening(id, actor));
    assert(
      unseen.every((key) => rightTo(key) === "hidden"),
      `task ${id} kept its id over an edit that it shows`,
    );
  }

  const view = { graph, state, world: { now: 0, directory } };
  for (const { node: id, ballot } of [...state.trail, ...state.tokens]) {
    const node = nodeOf(graph, id);
    if (!ballot || node.type !== "approval") continue;
    const seats = ballot.seats.filter(votes);
    const voters = seats.flatMap(({ vote }) => (vote ? castBy(vote) : []));
    assert.equal(new Set(voters).size, voters.length, `someone voted twice at ${id}`);
    const involved = [...voters, ...seats.flatMap((seat) => seat.holders)];
    assert(!involved.some((person) => isBannedStarter(view, node, person)), `the starter has a vote at ${id}`);
    if (state.status === "completed") {
      assert.deepEqual(outdatedSeats(view, ballot, node).fields, [], `${id} approved other values`);
    }
  }
}

/** Whoever can act or has acted reads the request, and nobody reads it provisionally without a task or a copy. */
function checkReaders(state: State, witness: Witness): void {
  const pairs = (byNode: State["readers"] = {}): string[] =>
    Object.entries(byNode).flatMap(([node, people]) => people.map((person) => `${node}:${person}`));
  const [readers, provisional, copies] = [pairs(state.readers), pairs(state.provisional), pairs(state.copies)];
  const acting = openTasks(state).flatMap(({ node, actors }) => actors.map((actor) => `${node}:${actor}`));
  const holding = pendingSeats(state).flatMap(({ node, seat }) => entitledTo(seat).map((each) => `${node}:${each}`));
  for (const pair of [...acting, ...copies, ...witness.acted]) assert(readers.includes(pair), `${pair} cannot read`);
  for (const pair of provisional) {
    assert(holding.includes(pair) || copies.includes(pair), `${pair} still reads, with no task and no copy`);
    assert(!witness.acted.has(pair), `${pair} has acted, and could lose the request`);
  }
}
