import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api } from "@/app/_api/trpc";
import { Labelled, TextArea } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Notice } from "@/app/_components/notice";
import type { Person } from "./person-dialog";

export function DeactivateDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { username, name } = person;
  const [{ successor, reason }, bind] = useDraft({ successor: listed(""), reason: "" });
  const deactivate = useIntent(via(api.directory.deactivate));

  if (deactivate.data) {
    const { handedOver, flows } = deactivate.data;
    const titles = format.list(flows.map(({ title }) => title));
    return (
      <Dialog
        title={t("people.deactivated", { name })}
        description={t("people.handedOver", { count: handedOver })}
        onClose={onClose}
      >
        {flows.length > 0 && <Notice tone="warn">{t("people.stillNamed", { flows: titles })}</Notice>}
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t("people.deactivateTitle", { name })}
      description={t("people.deactivateHint")}
      submitLabel={t("people.deactivate")}
      look="danger"
      intent={deactivate}
      onSubmit={() => deactivate.mutate({ username, successor: successor[0], reason: reason || undefined })}
      onClose={onClose}
    >
      <Labelled label={t("people.successor")} help={t("people.successorHelp")}>
        <PeoplePicker single {...bind("successor")} />
      </Labelled>
      <Labelled label={t("common.reason")}>
        <TextArea {...bind("reason")} />
      </Labelled>
    </FormDialog>
  );
}
