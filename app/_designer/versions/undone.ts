import type { Flow } from "@/server/core/definition/flow";
import { differencesOf, placesIn } from "./differences";

/**
 * Returns a function that finds the version whose change at a place (see `placeOf`) the draft would revert. `versions`
 * are those published since the draft began, newest first. Places match when one contains the other, so removing a step
 * reverts any change within it.
 */
export function undoneBy<Version extends { before?: Flow; after: Flow }>(
  versions: Version[],
): (place: string) => Version | undefined {
  const changed = versions.map(({ before, after }) => (before ? placesIn(differencesOf(before, after)) : [""]));
  return (place) =>
    versions.find((_, index) => changed[index]?.some((other) => other.startsWith(place) || place.startsWith(other)));
}
