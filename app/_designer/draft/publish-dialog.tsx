import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { failureOf } from "@/app/_api/failure";
import { useIntent } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Loaded } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import type { Problem } from "@/server/core/definition/checks";
import { Replacement } from "../versions/replacement";
import { ProblemList } from "./problem-list";
import type { OpenDraft } from "./use-draft";

interface Props {
  draft: OpenDraft;
  /** The version's note. The parent holds it, so that closing the dialog to fix something does not lose it. */
  note: { value: string; onChange: (note: string) => void };
  onPick: (problem: Problem) => void;
  onClose: () => void;
}

/** Publishes exactly the revision that it shows, over exactly the version that it shows. */
export function PublishDialog({ draft: { id, history, autosave, saving }, note, onPick, onClose }: Props): ReactNode {
  const t = useTranslations();
  const [round, setRound] = useState(0);
  const inspection = useQuery({
    queryKey: ["inspectDraft", id, round],
    async queryFn() {
      if (!(await autosave.flush())) throw new Error(t("design.publish.unsaved"));
      const { revision } = autosave;
      return { revision, ...(await api.processDesign.inspect.query({ id, revision }).catch(noticeChange)) };
    },
    gcTime: 0,
    staleTime: "static",
  });
  const publish = useIntent(
    (shown: { revision: number; replaces: number; note?: string }, key) =>
      api.processDesign.deploy.mutate({ id, ...shown, ...key }).catch(noticeChange),
    ({ version }) => {
      toast(t("flows.published", { version }));
      note.onChange("");
      onClose();
    },
  );

  /** If a colleague has saved the draft, enters a conflict. If one has published, compares again. Then rethrows. */
  function noticeChange(error: unknown): never {
    autosave.noticeConflict(error);
    if (failureOf(error).reason === "LIVE_VERSION_CHANGED") setRound(round + 1);
    throw error;
  }

  // The choices for a conflict are in the designer, behind this dialog.
  useEffect(() => {
    if (saving.kind === "conflict") onClose();
  }, [saving.kind, onClose]);

  const { data } = inspection;
  const { problems = [], warnings = [] } = data ?? {};
  const list = <ProblemList flow={history.present} problems={[...problems, ...warnings]} onPick={onPick} />;
  if (data?.nextVersion === undefined || problems.length > 0) {
    return (
      <Dialog title={t(data ? "flows.problems" : "design.publish.title")} onClose={onClose}>
        <Loaded query={inspection}>{() => list}</Loaded>
      </Dialog>
    );
  }
  const { revision, nextVersion, live } = data;
  return (
    <FormDialog
      title={t("design.publish.title")}
      description={t("design.publish.description", { version: nextVersion })}
      submitLabel={t("design.publish.title")}
      intent={publish}
      onSubmit={() => publish.mutate({ revision, replaces: live?.version ?? 0, note: note.value.trim() || undefined })}
      onClose={onClose}
    >
      <Replacement inspection={data} />
      {warnings.length > 0 && list}
      <Labelled label={t("design.publish.note")}>
        <TextArea {...note} />
      </Labelled>
    </FormDialog>
  );
}
