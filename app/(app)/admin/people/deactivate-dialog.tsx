import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { Labelled, TextArea, Tick } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Notice } from "@/app/_components/notice";
import { Loaded } from "@/app/_components/states";
import type { Person } from "./person-dialog";

export function DeactivateDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { username, name } = person;
  const [{ successor, inherit, reason }, bind] = useDraft({ successor: listed(""), inherit: true, reason: "" });
  const work = useQuery(trpc.directory.workOf.queryOptions({ username }));
  const mayInherit = successor.length > 0 && !!work.data && work.data.reports + work.data.departments.length > 0;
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
      onSubmit={() =>
        deactivate.mutate({
          username,
          successor: successor[0],
          inherit: mayInherit && inherit,
          reason: reason || undefined,
        })
      }
      onClose={onClose}
    >
      <Loaded query={work}>
        {({ requests, reports, departments, flows }) => (
          <ul className="list-disc space-y-0.5 rounded-md bg-tint py-2 pr-3 pl-7">
            <li>{t("people.work.requests", { count: requests })}</li>
            {reports > 0 && <li>{t("people.work.reports", { count: reports })}</li>}
            {departments.length > 0 && <li>{t("people.work.departments", { names: format.list(departments) })}</li>}
            {flows.length > 0 && (
              <li>{t("people.work.flows", { names: format.list(flows.map(({ title }) => title)) })}</li>
            )}
          </ul>
        )}
      </Loaded>
      <Labelled label={t("people.successor")} help={t("people.successorHelp")}>
        <PeoplePicker single {...bind("successor")} />
      </Labelled>
      {mayInherit && (
        <Tick checked={inherit} onChange={bind("inherit").onChange}>
          {t("people.inherit")}
        </Tick>
      )}
      <Labelled label={t("common.reason")}>
        <TextArea {...bind("reason")} />
      </Labelled>
    </FormDialog>
  );
}
