import { useCallback, useEffect, useState } from "react";
import { isTransient } from "@/app/_api/failure";
import { api } from "@/app/_api/trpc";
import type { Flow } from "@/server/core/definition/flow";
import { type History, historyOf, recorded, redone, undone } from "../editing/history";
import { Autosave, type SaveState } from "./autosave";
import { asDraft } from "./create";
import type { Update } from "./stage";

export interface Opened {
  id: string;
  revision: number;
  flow: Flow;
  baseId: string | null;
  /** False for a colleague's draft of a flow that the reader does not own. */
  mayChange: boolean;
}

/** The one copy of the flow that every stage edits. */
export interface OpenDraft extends Pick<Opened, "id" | "baseId" | "mayChange"> {
  history: History<Flow>;
  update: Update;
  undo: () => void;
  redo: () => void;
  saving: SaveState;
  autosave: Autosave<Flow>;
}

export function useOpenDraft({ id, baseId, mayChange, ...opened }: Opened): OpenDraft {
  const [history, setHistory] = useState(() => historyOf(opened.flow));
  const [saving, setSaving] = useState<SaveState>({ kind: "saved" });
  const [autosave] = useState(() => {
    const send = async (flow: Flow, revision: number): Promise<number> =>
      (await api.processDesign.save.mutate({ ...asDraft(flow), id, revision })).revision;
    // Warn on closing the tab while edits are unsaved. `useEffect` would stop too soon: saving outlasts unmounting.
    const warn = (event: Event): void => event.preventDefault();
    return new Autosave(opened.flow, opened.revision, send, (state) => {
      setSaving(state);
      if (state.kind === "saved") removeEventListener("beforeunload", warn);
      else addEventListener("beforeunload", warn);
    });
  });

  useEffect(() => autosave.change(history.present), [autosave, history.present]);
  useEffect(() => () => void leave(autosave, baseId), [autosave, baseId]);

  const update = useCallback<Update>(
    (change, named) => {
      if (!mayChange) return;
      const run = named ?? boxBeingTypedIn();
      setHistory((old) => recorded(old, change(old.present), run));
    },
    [mayChange],
  );
  const undo = useCallback(() => setHistory(undone), []);
  const redo = useCallback(() => setHistory(redone), []);
  return { id, baseId, mayChange, history, update, undo, redo, saving, autosave };
}

/** On leaving, edits that the server refuses to save in this draft go into a new one, so that they are not lost. */
async function leave(autosave: Autosave<Flow>, baseId: string | null): Promise<void> {
  await autosave.flush();
  const { state } = autosave;
  if (state.kind === "saved" || (state.kind === "failed" && isTransient(state.error))) return;
  if (autosave.isDirty) await saveAsNewDraft(autosave, baseId);
  else await autosave.rebase(autosave.content, autosave.revision);
}

/** Saves the edits as a new draft, whose id it gives, and stops trying to save them in this one. */
export async function saveAsNewDraft(autosave: Autosave<Flow>, baseId: string | null): Promise<string> {
  const { id } = await api.processDesign.save.mutate({ ...asDraft(autosave.content), baseId });
  await autosave.rebase(autosave.content, autosave.revision);
  return id;
}

function boxBeingTypedIn(): Element | undefined {
  const box = document.activeElement;
  return box?.matches("textarea, input:not([type=checkbox], [type=radio], [role=combobox])") ? box : undefined;
}
