import type { Graph } from "./graph";
import { memoised } from "./memo";
import { rulesOf } from "./node-settings";
import { outsideReadsOf } from "./reads";

/** The keys of the attributes that a flow's expressions and people rules use. */
export const attributesUsedBy = memoised((graph: Graph): string[] => [
  ...new Set([...(outsideReadsOf(graph)?.attributes ?? []), ...attributesInRules(graph)]),
]);

export function attributesInRules({ nodes }: Graph): string[] {
  return [...nodes.values()].flatMap(rulesOf).flatMap((rule) => ("attribute" in rule ? rule.attribute : []));
}
