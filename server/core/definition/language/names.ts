import { fold } from "../fold";
import { memoised } from "../memo";
import type { FormerNames, StarterFacts } from "./term";
import type { NameKind, Type } from "./type";
import type { Value } from "./value";

// Expressions match names as the directory does: in any letter case, and a department also by its former names.
// Types tell which values are names, so other comparisons do none of this work.

/** Gives all the names of a renamed department, the present one first, by any of them in folded form. */
const indexOf = memoised((formerNames: FormerNames): ReadonlyMap<string, string[]> => {
  const departments = Object.entries(formerNames).map(([present, former]) => [present, ...former]);
  return new Map(departments.flatMap((names) => names.map((name) => [fold(name), names] as const)));
});

/** The name as it is written and, for a department that was renamed, every name that it has had. */
export function namesOf(name: string, kind: NameKind | undefined, starter: StarterFacts): string[] {
  const formerNames = kind === "department" && starter.formerDepartmentNames;
  return [...((formerNames && indexOf(formerNames).get(fold(name))) || []), name];
}

/** Puts a name, or a list of names, in a form that is equal for all the ways of naming one thing. */
export function canonical(value: Value, kind: NameKind, starter: StarterFacts): Value {
  if (Array.isArray(value)) return value.map((item) => canonical(item, kind, starter));
  return typeof value === "string" ? fold(namesOf(value, kind, starter)[0] ?? value) : value;
}

/** What a value of this type names, or each item of such a list. */
export function nameKindOf(type: Type): NameKind | undefined {
  if (type.kind === "list") return nameKindOf(type.item);
  return type.kind === "text" ? type.names : undefined;
}
