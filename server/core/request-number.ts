import type { Flow } from "./definition/flow";
import { memoised } from "./definition/memo";

/**
 * The number that people know a request by, such as PUR-42. All flows share one sequence, because a counter for each
 * flow would make concurrent starts wait for its lock.
 */
export function numberOf(flow: Pick<Flow, "name">, number: string): string {
  return `${prefixOf(flow)}-${number}`;
}

const prefixOf = memoised(({ name }: Pick<Flow, "name">): string => {
  const words = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["R"]).map((word) => [...word]);
  const letters = words.length > 1 ? words.slice(0, 4).map(([initial]) => initial) : words.flat().slice(0, 3);
  return letters.join("").toUpperCase();
});
