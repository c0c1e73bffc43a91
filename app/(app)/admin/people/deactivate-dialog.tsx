import { useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, trpc } from "@/app/_api/trpc";
import { Labelled, TextArea, Tick } from "@/app/_components/controls";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Link } from "@/app/_components/link";
import { Notice } from "@/app/_components/notice";
import { Loaded } from "@/app/_components/states";
import { LeftBehind } from "./left-behind";
import type { Person } from "./person-dialog";

/** Deactivates a person, or names a successor for one who is deactivated already. */
export function DeactivateDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const me = useMe();
  const { username, name } = person;
  const [wasActive] = useState(person.active);
  const [{ successor, inherit, reason }, bind] = useDraft({ successor: listed(""), inherit: true, reason: "" });
  const work = useQuery(trpc.directory.workOf.queryOptions({ username }));
  const { reports = 0, departments = [], soleRoles = [] } = work.data ?? {};
  const mayInherit = successor.length > 0 && reports + departments.length + soleRoles.length > 0;
  const deactivate = useIntent(via(api.directory.deactivate));

  if (deactivate.data) {
    const { handedOver, stuck, flows } = deactivate.data;
    const titles = format.list(flows.map(({ title }) => title));
    return (
      <Dialog
        title={t("people.deactivated", { name })}
        description={handedOver > 0 || stuck === 0 ? t("people.handedOver", { count: handedOver }) : undefined}
        onClose={onClose}
      >
        <div className="space-y-2">
          {stuck > 0 && (
            <Notice tone="warn">
              {t("people.stuck", { count: stuck })}{" "}
              <Link href="/incidents" className="underline">
                {t("people.toIncidents")}
              </Link>
            </Notice>
          )}
          {flows.length > 0 && <Notice tone="warn">{t("people.stillNamed", { flows: titles })}</Notice>}
        </div>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t(wasActive ? "people.deactivateTitle" : "people.successorTitle", { name })}
      description={wasActive ? t("people.deactivateHint") : undefined}
      submitLabel={t(wasActive ? "people.deactivate" : "people.handOver")}
      look={wasActive ? "danger" : "primary"}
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
      {username === me.username && <Notice tone="warn">{t("people.ownAccount")}</Notice>}
      <Loaded query={work}>{(work) => <LeftBehind work={work} />}</Loaded>
      <Labelled label={t("people.successor")} help={wasActive && t("people.successorHelp")} required={!wasActive}>
        <PeoplePicker single required={!wasActive} {...bind("successor")} />
      </Labelled>
      {mayInherit && (
        <Tick checked={inherit} onChange={bind("inherit").onChange}>
          {t("people.inherit")}
        </Tick>
      )}
      {soleRoles.length > 0 && !(mayInherit && inherit) && (
        <Notice tone="warn">{t("people.rolesUnheld", { names: format.list(soleRoles) })}</Notice>
      )}
      <Labelled label={t("common.reason")}>
        <TextArea {...bind("reason")} />
      </Labelled>
    </FormDialog>
  );
}
