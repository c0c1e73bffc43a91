import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Inputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { ErrorNotice } from "@/app/_components/notice";
import { useNewDraft } from "@/app/_designer/draft/create";

type Source = Inputs["processDefine"]["inspect"];

/** Makes a draft of an imported file, which may still have problems. */
export function OpenButton({ source }: { source: Source }): ReactNode {
  const t = useTranslations("design");
  const create = useNewDraft(async (file: Source) => (await import("@/app/_designer/draft/read")).editableFlow(file));
  return (
    <>
      <Button busy={create.isPending || create.isSuccess} onClick={() => create.mutate(source)}>
        {t("openImported")}
      </Button>
      <ErrorNotice error={create.error} />
    </>
  );
}
