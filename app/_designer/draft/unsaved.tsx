import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isTransient } from "@/app/_api/failure";
import { useIntent } from "@/app/_api/intent";
import { useNames } from "@/app/_api/names";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import { useErrorText } from "@/app/_i18n/error-text";
import { asDraft } from "./create";
import { editableFlow } from "./read";
import { type OpenDraft, saveAsNewDraft } from "./use-draft";

const choices = {
  mine: { label: "design.saving.keepMine", done: "design.saving.keptMine" },
  theirs: { label: "design.saving.takeTheirs", done: "design.saving.tookTheirs" },
  load: { label: "publishing.outdated.load", done: "publishing.outdated.loaded" },
} as const;

/** Says why the draft is not being saved, and offers the choices that resolve a conflict. */
export function Unsaved({ draft, onCompare }: { draft: OpenDraft; onCompare: () => void }): ReactNode {
  const t = useTranslations();
  const textOf = useErrorText();
  const { id, baseId, saving, autosave, update } = draft;
  const nameOf = useNames(saving.kind === "conflict" ? [saving.updatedBy] : []);

  const settle = useIntent(
    async ({ keep }: { keep: keyof typeof choices; over: number }, key) => {
      const { content, revision } = await api.processDesign.detail.query({ id });
      const theirs = await editableFlow({ content });
      if (keep === "theirs") await api.processDesign.save.mutate({ ...asDraft(autosave.content), baseId, ...key });
      if (keep !== "mine") {
        autosave.change(theirs);
        update(() => theirs);
      }
      return autosave.rebase(theirs, revision);
    },
    (isSaved, { keep }) => isSaved && toast(t(choices[keep].done)),
  );

  const router = useRouter();
  const rescue = useIntent(
    (_: string) => saveAsNewDraft(autosave, baseId),
    (copy) => router.push(`/design/${copy}`),
  );

  if (saving.kind !== "failed" && saving.kind !== "conflict") return null;
  return (
    <div className="space-y-2 border-b p-2">
      {saving.kind === "failed" ? (
        <Notice tone="bad">
          <div className="flex flex-wrap items-center gap-2">
            <p className="mr-auto">{t("design.saving.refused", { reason: textOf(saving.error) })}</p>
            {!isTransient(saving.error) && (
              <Button busy={rescue.isPending} onClick={() => rescue.mutate(id)}>
                {t("publishing.saveApart")}
              </Button>
            )}
          </div>
        </Notice>
      ) : (
        <Notice tone="bad">
          <div className="flex flex-wrap items-center gap-2 text-ink">
            <p className="mr-auto">
              {t(autosave.isDirty ? "design.saving.conflicting" : "publishing.outdated.text", {
                name: nameOf(saving.updatedBy),
              })}
            </p>
            <Button onClick={onCompare}>{t("design.saving.compare")}</Button>
            {(autosave.isDirty ? (["mine", "theirs"] as const) : (["load"] as const)).map((keep) => (
              <Button
                key={keep}
                disabled={settle.isPending}
                onClick={() => settle.mutate({ keep, over: saving.revision })}
              >
                {t(choices[keep].label)}
              </Button>
            ))}
          </div>
        </Notice>
      )}
      <ErrorNotice error={settle.error ?? rescue.error} />
    </div>
  );
}
