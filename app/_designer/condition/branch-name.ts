import type { Edge } from "@/server/core/definition/flow";

const numbers = /\d+(?:,\d{3})*(?:\.\d+)?/g;
/** A subject, an operator and a number. The source is not parsed, since it may be half typed. */
const thresholds = /[^\s&|]+\s*[<>=!]=*\s*-?(\d+(?:\.\d+)?)/g;

/**
 * The edge with another condition. A name that quotes a threshold, such as "Over 1,000", goes when that threshold
 * changes, and the diagram then words the condition itself.
 */
export function withCondition(edge: Edge, when: string | undefined): Edge {
  const quoted = (edge.label?.match(numbers) ?? []).map((number) => Number(number.replaceAll(",", "")));
  const remaining = new Set(when?.match(thresholds)?.map(withoutSpaces));
  const isStale = [...(edge.when ?? "").matchAll(thresholds)].some(
    ([test, number]) => quoted.includes(Number(number)) && !remaining.has(withoutSpaces(test)),
  );
  const { label, when: _, ...rest } = edge;
  return { ...rest, ...(label !== undefined && !isStale && { label }), ...(when !== undefined && { when }) };
}

function withoutSpaces(source: string): string {
  return source.replace(/[\s(]/g, "");
}
