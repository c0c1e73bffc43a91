import type { Edge } from "@/server/core/definition/flow";

const numbers = /\d+(?:,\d{3})*(?:\.\d+)?/g;
/** A subject, an operator and a number. The source is not parsed, since it may be half typed. */
const thresholds = /[^\s&|]+\s*[<>=!]=*\s*-?(\d+(?:\.\d+)?)/g;

/**
 * Sets an edge's condition. A label that quotes a threshold, such as "Over 1,000", is removed when that threshold
 * changes, so that the diagram shows the condition instead of a stale label.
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
