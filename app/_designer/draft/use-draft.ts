import { useCallback, useEffect, useState } from "react";
import { isPassing } from "@/app/_api/failure";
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
}

/** The one copy of the flow that every stage edits. */
export interface OpenDraft {
  id: string;
  history: History<Flow>;
  update: Update;
  undo: () => void;
  redo: () => void;
  saving: SaveState;
  autosave: Autosave<Flow>;
}

export function useOpenDraft({ id, ...opened }: Opened): OpenDraft {
  const [history, setHistory] = useState(() => historyOf(opened.flow));
  const [saving, setSaving] = useState<SaveState>({ kind: "saved" });
  const [autosave] = useState(() => {
    const send = async (flow: Flow, revision: number): Promise<number> =>
      (await api.processDesign.save.mutate({ ...asDraft(flow), id, revision })).revision;
    // Not an effect: a save goes on after the designer has been left, and the page must not close on it.
    const warn = (event: Event): void => event.preventDefault();
    return new Autosave(opened.flow, opened.revision, send, (state) => {
      setSaving(state);
      if (state.kind === "saved") removeEventListener("beforeunload", warn);
      else addEventListener("beforeunload", warn);
    });
  });

  useEffect(() => autosave.change(history.present), [autosave, history.present]);
  useEffect(() => () => void leave(autosave), [autosave]);

  const update = useCallback<Update>((change, named) => {
    const run = named ?? boxBeingTypedIn();
    setHistory((old) => recorded(old, change(old.present), run));
  }, []);
  const undo = useCallback(() => setHistory(undone), []);
  const redo = useCallback(() => setHistory(redone), []);
  return { id, history, update, undo, redo, saving, autosave };
}

/** Work that this draft will not take is kept in a draft of its own. */
async function leave(autosave: Autosave<Flow>): Promise<void> {
  await autosave.flush();
  const { state } = autosave;
  if (state.kind === "saved" || (state.kind === "failed" && isPassing(state.error))) return;
  await api.processDesign.save.mutate(asDraft(autosave.content));
  await autosave.rebase(autosave.content, autosave.revision);
}

function boxBeingTypedIn(): Element | undefined {
  const box = document.activeElement;
  return box?.matches("textarea, input:not([type=checkbox], [type=radio], [role=combobox])") ? box : undefined;
}
