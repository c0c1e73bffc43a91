import type { Flow } from "@/server/core/definition/flow";
import { differencesOf, placesIn } from "./differences";

/**
 * Gives the version whose work is undone by a change at a place. `versions` are those published since the draft
 * began, the newest first. Removing a step undoes any change within it, and the reverse holds too.
 */
export function undoneBy<Version extends { before?: Flow; after: Flow }>(
  versions: Version[],
): (place: string) => Version | undefined {
  const changed = versions.map(({ before, after }) => (before ? placesIn(differencesOf(before, after)) : [""]));
  return (place) =>
    versions.find((_, index) => changed[index]?.some((other) => other.startsWith(place) || place.startsWith(other)));
}
