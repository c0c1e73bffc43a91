import { entitledTo, pendingSeats } from "../ballot";
import type { Event } from "../event";
import type { Run } from "../run";
import type { PeopleByNode, State } from "../state";

// Who may read a request. A person sees it as a node shows it while they have a task or a copy there. That access
// becomes permanent once they have acted there, or have been the only holder of a task there.

/** Readers under this key were copied by an owner or an administrator, and see only what no step hides. */
export const noStep = "/";

/** An undecided task, as it was before a command. */
export interface HeldTask {
  id: number;
  node: string;
  holders: string[];
  /** The holders and their stand-ins. */
  people: string[];
}

/**
 * The events that make the actor's access permanent. Claiming and commenting do not, or a stand-in could keep access to
 * a request without having dealt with it.
 */
const acts = new Set<Event["type"]>([
  "TaskAgreed",
  "TaskRejected",
  "OpinionGiven",
  "RequestReturned",
  "RequestResubmitted",
  "TaskTransferred",
  "PeopleAdded",
]);

export function heldTasks(state: State): HeldTask[] {
  return pendingSeats(state).map(({ node, seat }) => ({
    id: seat.id,
    node,
    holders: [...seat.holders],
    people: [...entitledTo(seat)],
  }));
}

/** Lets people read the request as a node shows it, for as long as they have a task or a copy there. */
export function addReaders(state: State, node: string, people: readonly string[]): void {
  const added = addPeople(state.readers, node, people);
  if (added.length === 0) return;
  state.provisional ??= {};
  addPeople(state.provisional, node, added);
}

/** Makes provisional access permanent, or ends it. It runs after every command, so that no command can forget to. */
export function reviewReaders({ state, events }: Run, before: HeldTask[]): void {
  const { provisional } = state;
  if (!provisional) return;
  const after = pendingSeats(state);
  const lasting = [...actorsIn(events), ...holdersWhoStay(state, events, before)];

  for (const node of Object.keys(provisional)) {
    removePeople(
      provisional,
      node,
      lasting.flatMap((each) => (each.node === node ? each.people : [])),
    );
    const held = after.flatMap((each) => (each.node === node ? entitledTo(each.seat) : []));
    const entitled = new Set([...held, ...(state.copies?.[node] ?? [])]);
    const lapsed = provisional[node]?.filter((person) => !entitled.has(person)) ?? [];
    removePeople(provisional, node, lapsed);
    removePeople(state.readers, node, lapsed);
  }
  if (Object.keys(provisional).length === 0) delete state.provisional;
}

/** The people who could read the request before an action, and cannot after it unless they administer its flow. */
export function formerReaders(before: State | undefined, after: State): string[] {
  if (!before?.provisional) return [];
  const former = new Set<string>();
  for (const people of Object.values(before.provisional)) for (const person of people) former.add(person);
  former.delete(after.starter);
  for (const people of Object.values(after.readers)) for (const person of people) former.delete(person);
  return [...former];
}

export function isCutShort({ type }: Event): boolean {
  return type === "RequestWithdrawn" || type === "RequestTerminated";
}

/** Both the person who acted, and the holder whom they stood in for. */
export function actorsIn(events: Event[]): { node: string; people: string[] }[] {
  return events.flatMap((event) => {
    if (!acts.has(event.type) || !("task" in event) || !("actor" in event)) return [];
    return { node: event.node, people: "for" in event && event.for ? [event.actor, event.for] : [event.actor] };
  });
}

/**
 * Who keeps access without having acted: the only holder of a task that has closed or become shared, unless it was
 * taken from them. When a request is withdrawn or terminated, all who held a task keep access, since they are told of it
 * and its form can no longer change. Their stand-ins do not.
 */
function holdersWhoStay(state: State, events: Event[], before: HeldTask[]): { node: string; people: string[] }[] {
  if (events.some(isCutShort)) return before.map(({ node, holders }) => ({ node, people: holders }));
  const removed = events.flatMap((event) =>
    event.type === "PeopleRemoved" ? event.users : event.type === "TaskHandedOn" ? [event.from] : [],
  );
  const seats = new Map(
    pendingSeats(state).flatMap(({ seat }) => [seat.id, ...(seat.formerIds ?? [])].map((id) => [id, seat] as const)),
  );
  return before.flatMap(({ id, node, holders: [holder, ...others] }) => {
    if (holder === undefined || others.length > 0 || removed.includes(holder)) return [];
    const now = seats.get(id)?.holders;
    return !now || (now.length > 1 && now.includes(holder)) ? { node, people: [holder] } : [];
  });
}

/** Adds people under a node, and returns those who were not listed yet. */
export function addPeople(byNode: PeopleByNode, node: string, people: readonly string[]): string[] {
  const present = byNode[node] ?? [];
  const added = people.filter((person) => !present.includes(person));
  if (added.length > 0) byNode[node] = [...present, ...added];
  return added;
}

export function removePeople(byNode: PeopleByNode, node: string, people: readonly string[]): void {
  if (people.length === 0) return;
  const gone = new Set(people);
  const rest = byNode[node]?.filter((person) => !gone.has(person)) ?? [];
  if (rest.length > 0) byNode[node] = rest;
  else delete byNode[node];
}
