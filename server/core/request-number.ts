import type { Flow } from "./definition/flow";
import { memoised } from "./definition/memo";

interface Numbered {
  /** The 42 of PUR-42. */
  number: string;
  state: { number?: string };
}

/**
 * The number that people know a request by: the one from its flow's own pattern, or else one such as PUR-42. Those come
 * from a sequence that all flows share, so that starts do not wait for one another.
 */
export function numberOf(flow: Pick<Flow, "name">, { number, state }: Numbered): string {
  return state.number ?? `${prefixOf(flow)}-${number}`;
}

const prefixOf = memoised(({ name }: Pick<Flow, "name">): string => {
  const words = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["R"]).map((word) => [...word]);
  const letters = words.length > 1 ? words.slice(0, 4).map(([initial]) => initial) : words.flat().slice(0, 3);
  return letters.join("").toUpperCase();
});
