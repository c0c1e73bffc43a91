import { useEffect, useState } from "react";
import { isUnanswered } from "@/app/_api/failure";
import { api } from "@/app/_api/trpc";
import { Autosave, type SaveState } from "@/app/_designer/draft/autosave";
import type { Draft, DraftContent } from "@/server/features/flows/request-drafts/drafts";

/** Which draft to save, and the revision that was loaded: 0 if there was none. */
export interface DraftPlace extends Pick<Draft, "id" | "flow" | "revision"> {
  request?: string;
}

export interface SavedDraft {
  /** Absent until there is something to save. */
  state?: SaveState;
  /** Saves what is waiting, and gives the revision that this tab knows. */
  flush(): Promise<number>;
  /** Ends a conflict by saving this tab's content over the other's `revision`. */
  overwrite(revision: number): void;
}

// A form's last save goes on after the form has left the screen. Whoever reads or discards that draft must wait for it.
const autosaves = new Map<string, Autosave<string>>();

export async function loadDraft(id: string): Promise<Draft> {
  await autosaves.get(id)?.flush();
  return api.requestDraft.detail.query({ id });
}

export async function discardDraft(id: string): Promise<void> {
  await autosaves.get(id)?.flush();
  await api.requestDraft.discard.mutate({ id });
}

function senderTo(place: DraftPlace): (text: string, revision: number) => Promise<number> {
  let unanswered: string | undefined;
  async function save(text: string, revision: number): Promise<number> {
    try {
      return (await api.requestDraft.save.mutate({ ...place, ...JSON.parse(text), revision })).revision;
    } catch (error) {
      unanswered = isUnanswered(error) ? text : undefined;
      throw error;
    }
  }
  // A save whose reply was lost is repeated first, to learn its revision. Otherwise it would look like another tab's.
  let learned = 0;
  return async (text, revision) => {
    if (unanswered !== undefined) learned = await save(unanswered, Math.max(revision, learned));
    unanswered = undefined;
    return save(text, Math.max(revision, learned));
  };
}

/** Keeps `content` on the server from its first change on. `place` is read once. */
export function useSavedDraft(place: DraftPlace, content: Partial<DraftContent>, saved = content): SavedDraft {
  const { id, revision } = place;
  const text = JSON.stringify(content);
  const [state, setState] = useState<SaveState | undefined>(revision > 0 ? { kind: "saved" } : undefined);
  const [autosave] = useState(() => new Autosave(JSON.stringify(saved), revision, senderTo(place), setState));
  useEffect(() => autosave.change(text), [autosave, text]);

  useEffect(() => {
    function beforeLeaving(event: Event): void {
      if (autosave.state.kind === "saved") return;
      event.preventDefault();
      void autosave.flush();
    }
    autosaves.set(id, autosave);
    addEventListener("beforeunload", beforeLeaving);
    return () => {
      removeEventListener("beforeunload", beforeLeaving);
      void autosave.flush().then(() => autosaves.get(id) === autosave && autosaves.delete(id));
    };
  }, [id, autosave]);

  return {
    state,
    async flush() {
      if (autosave.state.kind !== "saved") await autosave.flush();
      return autosave.revision;
    },
    // The other tab's content is unknown here. "" differs from any JSON, so it forces a save of this tab's content.
    overwrite: (theirs) => void autosave.rebase("", theirs),
  };
}
