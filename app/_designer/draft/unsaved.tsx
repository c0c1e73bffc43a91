import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent } from "@/app/_api/intent";
import { useNames } from "@/app/_api/names";
import { api } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import { useErrorText } from "@/app/_i18n/error-text";
import { asDraft } from "./create";
import { editableFlow } from "./read";
import type { OpenDraft } from "./use-draft";

/** Says why the draft is not being saved, and offers the ways on. */
export function Unsaved({ draft, onCompare }: { draft: OpenDraft; onCompare: () => void }): ReactNode {
  const t = useTranslations("design.saving");
  const textOf = useErrorText();
  const { id, saving, autosave, update } = draft;
  const nameOf = useNames(saving.kind === "conflict" ? [saving.updatedBy] : []);

  const settle = useIntent(
    async ({ keep }: { keep: "mine" | "theirs"; over: number }, key) => {
      const { content, revision } = await api.processDesign.detail.query({ id });
      const theirs = await editableFlow({ content });
      if (keep === "theirs") {
        await api.processDesign.save.mutate({ ...asDraft(autosave.content), ...key });
        autosave.change(theirs);
        update(() => theirs);
      }
      return autosave.rebase(theirs, revision);
    },
    (isSaved, { keep }) => isSaved && toast(t(keep === "mine" ? "keptMine" : "tookTheirs")),
  );

  if (saving.kind !== "failed" && saving.kind !== "conflict") return null;
  return (
    <div className="space-y-2 border-b p-2">
      {saving.kind === "failed" ? (
        <Notice tone="bad">{t("refused", { reason: textOf(saving.error) })}</Notice>
      ) : (
        <Notice tone="bad">
          <div className="flex flex-wrap items-center gap-2 text-ink">
            <p className="mr-auto">{t("conflicting", { name: nameOf(saving.updatedBy) })}</p>
            <Button onClick={onCompare}>{t("compare")}</Button>
            {(["mine", "theirs"] as const).map((keep) => (
              <Button
                key={keep}
                disabled={settle.isPending}
                onClick={() => settle.mutate({ keep, over: saving.revision })}
              >
                {t(keep === "mine" ? "keepMine" : "takeTheirs")}
              </Button>
            ))}
          </div>
        </Notice>
      )}
      <ErrorNotice error={settle.error} />
    </div>
  );
}
