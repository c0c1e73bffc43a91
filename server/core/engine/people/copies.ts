import type { Run } from "../run";
import type { State } from "../state";
import { namedPeople } from "./admit";

/** Readers under this key came by no step, and see only what no step hides. */
export const noStep = "/";

/** Lets people read the request as a node does, and returns those for whom that is new. */
export function addReaders(state: State, node: string, people: readonly string[]): string[] {
  const readers = state.readers[node] ?? [];
  const added = people.filter((person) => !readers.includes(person));
  if (added.length > 0) state.readers[node] = [...readers, ...added];
  return added;
}

/** Copies people with a node's rights, and returns those for whom anything changed. */
export function copyTo(state: State, node: string, people: readonly string[]): string[] {
  const copied = state.copied ?? [];
  const newReaders = addReaders(state, node, people);
  const changed = people.filter((person) => !copied.includes(person) || newReaders.includes(person));
  if (changed.length > 0) state.copied = [...new Set([...copied, ...changed])];
  return changed;
}

export function copyByHand(run: Run, node: string, names: string[], said: { actor: string; comment?: string }): void {
  const users = copyTo(run.state, node, namedPeople(run, names));
  if (users.length > 0)
    run.events.push({ type: "RequestCopied", node: node === noStep ? undefined : node, users, ...said });
}
