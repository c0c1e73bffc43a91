import { useState, useSyncExternalStore } from "react";
import { failureOf } from "@/app/_api/failure";
import { type Intent, useIntent } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, type Outputs, queryClient, trpc } from "@/app/_api/trpc";
import type { Table } from "@/app/_tables/table";
import type { RowProblem } from "@/server/features/data/tables/check-row";
import type { Conflict } from "@/server/features/data/tables/stale-edits";
import { filled, type Line, rowsToPut, withConflicts, withoutSaved } from "./edits";

// Unsaved edits are kept outside the page, so that they outlast a visit to another one.
const kept = new Map<string, Line[]>();
const listeners = new Set<() => void>();
const none: Line[] = [];

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function warn(event: BeforeUnloadEvent): void {
  if ([...kept.values()].some((edits) => filled(edits).length > 0)) event.preventDefault();
}

export interface Edits {
  edits: Line[];
  change: (update: (edits: Line[]) => Line[]) => void;
  save: Intent<Line[], Outputs["table"]["putRows"]>;
  /** What the server found wrong with a cell, until that cell is typed in again. */
  problemAt: (line: Line, column: string) => RowProblem | undefined;
}

export function useEdits(table: Table, onSaved: (counts: Outputs["table"]["putRows"]) => void): Edits {
  const name = `${useMe().username} ${table.id}`;
  const edits = useSyncExternalStore(subscribe, () => kept.get(name) ?? none);
  const [refused, setRefused] = useState<{ sent: Line[]; problems: RowProblem[] }>();

  function change(update: (edits: Line[]) => Line[]): void {
    kept.set(name, update(kept.get(name) ?? none));
    addEventListener("beforeunload", warn);
    for (const listener of listeners) listener();
  }

  const save = useIntent(async (sent: Line[], key) => {
    try {
      const counts = await api.table.putRows.mutate({ table: table.name, ...rowsToPut(table, sent), ...key });
      // The edits stay until the saved rows have come, or the grid would show the old values in between.
      await queryClient.invalidateQueries(trpc.table.rows.pathFilter());
      change((now) => withoutSaved(now, sent));
      setRefused(undefined);
      return counts;
    } catch (error) {
      const { details: { problems = [], conflicts } = {} } = failureOf(error);
      setRefused({ sent, problems: problems as RowProblem[] });
      if (conflicts) change((now) => withConflicts(table, now, sent, conflicts as Conflict[]));
      throw error;
    }
  }, onSaved);

  const problemAt: Edits["problemAt"] = ({ id, typed }, column) =>
    typed &&
    refused?.problems.find((problem) => {
      const sent = refused.sent[problem.row];
      return sent?.id === id && problem.column === column && sent.typed?.[column] === typed[column];
    });
  return { edits, change, save, problemAt };
}
