import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_api/trpc";
import { Button, type Look } from "@/app/_components/button";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { ErrorNotice } from "@/app/_components/notice";
import { useNewDraft } from "@/app/_designer/draft/create";
import type { Flow } from "@/server/core/definition/flow";
import { type Draft, DraftRows } from "./draft-rows";

interface Props {
  version: { id: string; name: string; version: number };
  look?: Look;
}

/** Opens a published version in the designer. If someone has work in progress on that flow, it says so first. */
export function EditButton({ version: { id, name, version }, look }: Props): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const [unfinished, setUnfinished] = useState<Draft[]>([]);
  const create = useNewDraft(async (id: string) => (await api.processDefine.detail.query({ id })).content as Flow);
  const open = useMutation({
    async mutationFn() {
      const { items } = await api.processDesign.page.query({ name });
      const same = items.find((draft) => draft.published && draft.publishedVersion === version);
      if (items.some((draft) => !draft.published)) setUnfinished(items.filter((draft) => !draft.published));
      else if (same) router.push(`/design/${same.id}`);
      else await create.mutateAsync(id);
    },
  });
  return (
    <>
      <Button look={look} icon={Pencil} busy={open.isPending} disabled={open.isPending} onClick={() => open.mutate()}>
        {t("common.edit")}
      </Button>
      {open.error && (
        <Dialog title={t("common.loadFailed")} onClose={open.reset}>
          <ErrorNotice error={open.error} />
        </Dialog>
      )}
      {unfinished.length > 0 && (
        <FormDialog
          title={t("design.edit.title")}
          description={t("design.edit.description")}
          submitLabel={t("design.edit.afresh", { version })}
          look="plain"
          intent={create}
          onSubmit={() => create.mutate(id)}
          onClose={() => setUnfinished([])}
        >
          <DraftRows drafts={unfinished} />
        </FormDialog>
      )}
    </>
  );
}
