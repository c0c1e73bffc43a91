import { useEffect, useRef, useState } from "react";
import { newKey } from "@/app/_api/intent";
import { api, queryClient, trpc } from "@/app/_api/trpc";
import { Autosave, type SaveState } from "@/app/_designer/draft/autosave";
import type { DraftContent } from "@/server/features/flows/request-drafts/drafts";
import { startPath } from "../start-path";

export interface SavedDraft {
  id: string;
  /** Absent until there is something to save. */
  state?: SaveState;
  /** Saves what is waiting, so that no save comes after the submission. */
  flush(): Promise<unknown>;
  /** Saves nothing more. */
  close(): void;
}

/** Keeps `content` on the server from its first change on, and the draft's id in the address. */
export function useSavedDraft(flow: string, content: DraftContent, existing?: string): SavedDraft {
  const text = JSON.stringify(content);
  const [id] = useState(existing ?? newKey);
  const [state, setState] = useState<SaveState | undefined>(existing ? { kind: "saved" } : undefined);
  const status = useRef({ shown: true, closed: false });

  async function send(text: string): Promise<number> {
    if (status.current.closed) return 0;
    await api.requestDraft.save.mutate({ id, flow, ...JSON.parse(text) });
    void queryClient.invalidateQueries(trpc.requestDraft.list.queryFilter());
    if (status.current.shown && !location.search.includes(id)) {
      history.replaceState(null, "", startPath(flow, { draft: id }));
    }
    return 0;
  }

  const [autosave] = useState(() => new Autosave(text, 0, send, setState));
  const flush = async (): Promise<unknown> => autosave.state.kind === "saved" || autosave.flush();
  useEffect(() => autosave.change(text), [autosave, text]);

  useEffect(() => {
    function beforeLeaving(event: Event): void {
      if (autosave.state.kind === "saved" || status.current.closed) return;
      event.preventDefault();
      void autosave.flush();
    }
    status.current.shown = true;
    addEventListener("beforeunload", beforeLeaving);
    return () => {
      removeEventListener("beforeunload", beforeLeaving);
      status.current.shown = false;
      void autosave.flush();
    };
  }, [autosave]);

  return { id, state, flush, close: () => Object.assign(status.current, { closed: true }) };
}
