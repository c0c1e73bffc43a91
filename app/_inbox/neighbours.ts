import { useState } from "react";

interface Neighbours {
  next?: string;
  previous?: string;
  /** Marks the open request as finished, so that `next` and `previous` skip it until the list has been reloaded. */
  finish(): void;
}

/** The requests on either side of the open one. With none open, the first is next. */
export function useNeighbours(requests: string[], loadedAt: number, open: string | null): Neighbours {
  // Remember finished requests: someone may finish two in a row before the list has been refetched.
  const [finished, setFinished] = useState({ loadedAt, ids: [] as (string | null)[] });
  const gone = finished.loadedAt === loadedAt ? finished.ids : [];
  const listed = [...new Set(requests)].filter((id) => !gone.includes(id));
  // Remember the last list that held the open request: a live update may remove it before the action's reply arrives.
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
