import type { Run } from "../run";
import type { State } from "../state";
import { namedPeople } from "./admit";
import { addPeople, addReaders, noStep } from "./readers";

/** Lets people read the request as a node shows it, until their copy is revoked. */
export function copyTo(state: State, node: string, people: readonly string[]): void {
  if (people.length === 0) return;
  state.copies ??= {};
  addPeople(state.copies, node, people);
  addReaders(state, node, people);
}

/**
 * Copies the request to people, who then see the fields that `node` shows. A copy to the starter shows only the start
 * form, so that it cannot reveal fields that the flow hides from them.
 */
export function copyByHand(run: Run, node: string, names: string[], said: { actor: string; comment?: string }): void {
  const { graph, state } = run;
  const users = namedPeople(run, names);
  for (const person of users) copyTo(state, person === state.starter ? graph.start.id : node, [person]);
  run.events.push({ type: "RequestCopied", node: node === noStep ? undefined : node, users, ...said });
}

/** Everyone who has a copy. */
export function copiedPeople({ copies = {} }: State): string[] {
  return [...new Set(Object.values(copies).flat())];
}
