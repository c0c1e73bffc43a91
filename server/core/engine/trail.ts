import type { State, Visit } from "./state";

/** The visits that led to this one, nearest first. Those of a sibling branch are not among them. */
export function ancestorsOf(state: State, visit: Visit): Visit[] {
  const wanted = new Set(visit.after);
  const found: Visit[] = [];
  for (const earlier of state.trail.toReversed()) {
    if (!wanted.has(earlier.id)) continue;
    found.push(earlier);
    for (const id of earlier.after) wanted.add(id);
  }
  return found;
}

/** The visits and tokens that this one led to, oldest first. */
export function descendantsOf(state: State, visit: Visit): Visit[] {
  const reached = new Set([visit.id]);
  return [...state.trail, ...state.tokens].filter(
    (later) => later.after.some((id) => reached.has(id)) && reached.add(later.id),
  );
}

export function lastVisitTo(state: State, node: string): Visit | undefined {
  return state.trail.findLast((visit) => visit.node === node);
}

/** Those of `fields` that were edited after a revision. */
export function changedSince(state: State, revision: number | undefined, fields: readonly string[]): string[] {
  return fields.filter((key) => (state.changedAt[key] ?? 0) > (revision ?? 0));
}
