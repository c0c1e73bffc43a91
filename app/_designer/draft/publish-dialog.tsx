import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Loaded } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import type { Problem } from "@/server/core/definition/checks";
import { ProblemList } from "./problem-list";
import type { OpenDraft } from "./use-draft";

interface Props {
  draft: OpenDraft;
  onPick: (problem: Problem) => void;
  onClose: () => void;
}

/** The server is asked first, since only it knows the business tables and the flows that run this one. */
export function PublishDialog({ draft: { id, history, autosave }, onPick, onClose }: Props): ReactNode {
  const t = useTranslations();
  const flow = history.present;
  const [note, setNote] = useState("");
  const inspection = useQuery({
    queryKey: ["inspectDraft", id],
    queryFn: () => api.processDefine.inspect.mutate({ content: flow }),
    gcTime: 0,
    staleTime: "static",
  });
  const publish = useIntent(
    async (note: string, key) => {
      if (!(await autosave.flush())) throw new Error(t("design.publish.unsaved"));
      return api.processDesign.deploy.mutate({
        id,
        revision: autosave.revision,
        note: note.trim() || undefined,
        ...key,
      });
    },
    ({ version }) => {
      toast(t("flows.published", { version }));
      onClose();
    },
  );

  const { problems = [], warnings = [], nextVersion } = inspection.data ?? {};
  const list = <ProblemList flow={flow} problems={[...problems, ...warnings]} onPick={onPick} />;
  if (nextVersion === undefined || problems.length > 0) {
    return (
      <Dialog title={t(inspection.data ? "flows.problems" : "design.publish.title")} onClose={onClose}>
        <Loaded query={inspection}>{() => list}</Loaded>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t("design.publish.title")}
      description={t("design.publish.description", { version: nextVersion })}
      submitLabel={t("design.publish.title")}
      intent={publish}
      onSubmit={() => publish.mutate(note)}
      onClose={onClose}
    >
      <Labelled label={t("design.publish.note")}>
        <TextArea value={note} onChange={setNote} />
      </Labelled>
      {warnings.length > 0 && list}
    </FormDialog>
  );
}
