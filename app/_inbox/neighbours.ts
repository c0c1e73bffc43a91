import { useState } from "react";

interface Neighbours {
  next?: string;
  previous?: string;
  /** Passes over the open request from now on, until the list has been loaded again. */
  finish(): void;
}

/** The requests on either side of the open one. With none open, the first is next. */
export function useNeighbours(requests: string[], loadedAt: number, open: string | null): Neighbours {
  // The decider may finish one request, and the next, before the list has dropped either.
  const [finished, setFinished] = useState({ loadedAt, ids: [] as (string | null)[] });
  const gone = finished.loadedAt === loadedAt ? finished.ids : [];
  const listed = [...new Set(requests)].filter((id) => !gone.includes(id));
  // Or the list may hear of a decision, and drop its line, before the decider does.
  const [around, setAround] = useState(listed);
  if (listed.includes(open ?? "") && around.join() !== listed.join()) setAround(listed);

  const ids = (around.includes(open ?? "") ? around : listed).filter((id) => id === open || listed.includes(id));
  const place = ids.indexOf(open ?? "");
  const previous = ids[place - 1];
  return {
    next: ids[place + 1] ?? (previous ? undefined : listed.find((id) => id !== open)),
    previous,
    finish: () => setFinished({ loadedAt, ids: [...gone, open] }),
  };
}
