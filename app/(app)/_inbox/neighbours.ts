import { useState } from "react";

/** The requests on either side of the open one. With none open, the first is next. */
export function useNeighbours(requests: string[], open: string | null): { next?: string; previous?: string } {
  const listed = [...new Set(requests)];
  // The list may hear of a decision, and drop its line, before the decider does.
  const [around, setAround] = useState(listed);
  if (listed.includes(open ?? "") && around.join() !== listed.join()) setAround(listed);

  const ids = (around.includes(open ?? "") ? around : listed).filter((id) => id === open || listed.includes(id));
  const place = ids.indexOf(open ?? "");
  const previous = ids[place - 1];
  return { next: ids[place + 1] ?? (previous ? undefined : listed.find((id) => id !== open)), previous };
}
