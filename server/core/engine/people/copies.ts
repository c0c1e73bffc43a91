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

/** The starter gets only the start form this way, so that a "for your information" cannot undo what the flow hides. */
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
