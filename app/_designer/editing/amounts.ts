/** The parts of a duration such as `2d`. One that is half typed counts as 0. */
export function splitDuration(duration: string): { count: number; unit: "s" | "m" | "h" | "d" } {
  return { count: Number(duration.slice(0, -1)) || 0, unit: duration.slice(-1) as "s" | "m" | "h" | "d" };
}

/** The parts of a quorum such as `3`, `"60%"` or `">50%"`. */
export function splitQuorum(quorum: number | string): { kind: "count" | "atLeast" | "above"; size: number } {
  if (typeof quorum === "number") return { kind: "count", size: quorum };
  return { kind: quorum.startsWith(">") ? "above" : "atLeast", size: Number(quorum.replace(/[>%]/g, "")) || 0 };
}
