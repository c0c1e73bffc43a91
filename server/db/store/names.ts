import type { Event } from "../../core/engine/event";
import type { Directory } from "../../core/engine/world";

/** The keys of an event, or of a reason within it, whose values can be usernames. */
const personKeys = new Set([
  "actor",
  "for",
  "from",
  "to",
  "users",
  "people",
  "person",
  "deputy",
  "escalatedTo",
  "why",
  "of",
  "found",
  "manager",
]);

/** The display names of the people in `events`, by username. */
export function namesIn(events: Event[], directory: Directory): Record<string, string> {
  const names = new Map<string, string>();
  function collect(value: unknown): void {
    if (typeof value === "string") {
      const person = directory.person(value);
      if (person) names.set(person.username, person.name);
    } else if (Array.isArray(value)) {
      value.forEach(collect);
    } else if (typeof value === "object" && value) {
      for (const key in value) if (personKeys.has(key)) collect(value[key as keyof object]);
    }
  }
  collect(events);
  return Object.fromEntries(names);
}
