"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText, X } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Outputs, paged, trpc } from "@/app/_api/trpc";
import { addressOf, useAddress } from "@/app/_components/address";
import { Button } from "@/app/_components/button";
import { Labelled, type Option, Select } from "@/app/_components/controls";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed } from "@/app/_components/draft";
import { JsonBlock } from "@/app/_components/json-block";
import { Link } from "@/app/_components/link";
import { Moment } from "@/app/_components/moment";
import { Paged } from "@/app/_components/paged";
import { Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { TableLogEntry } from "@/app/_tables/log-entry";

type Entry = Outputs["audit"]["page"]["items"][number];

function useActions(): Option[] {
  return Object.entries(useMessages().audit.actions).flatMap(([router, procedures]) =>
    Object.entries(procedures).map(([procedure, label]) => ({ value: `${router}.${procedure}`, label })),
  );
}

export default function AuditPage(): ReactNode {
  const t = useTranslations();
  const actions = useActions();
  const [{ actor, action, subject }, choose] = useAddress<"actor" | "action" | "subject">();
  const entries = useInfiniteQuery(
    trpc.audit.page.infiniteQueryOptions({ actor, action, subject }, { ...paged, placeholderData: keepPreviousData }),
  );
  return (
    <Screen title={t("shell.nav.audit")}>
      <div className="grid items-end gap-2 sm:grid-cols-3">
        <Labelled label={t("audit.actor")}>
          <PeoplePicker single value={listed(actor)} onChange={([actor]) => choose({ actor })} />
        </Labelled>
        <Labelled label={t("audit.action")}>
          <Select
            value={action ?? ""}
            options={[{ value: "", label: t("audit.anyAction") }, ...actions]}
            onChange={(action) => choose({ action })}
          />
        </Labelled>
        {subject && (
          <Button icon={X} onClick={() => choose({ subject: "" })}>
            <span className="truncate">{t("audit.only", { subject: nameIn(subject) })}</span>
          </Button>
        )}
      </div>
      <Paged query={entries} empty={<Empty icon={ScrollText} title={t("audit.empty")} hint={t("audit.emptyHint")} />}>
        {(items) => (
          <Rows>
            {items.map((entry) => (
              <EntryRow
                key={entry.id}
                entry={entry}
                action={actions.find(({ value }) => value === entry.action)?.label}
              />
            ))}
          </Rows>
        )}
      </Paged>
    </Screen>
  );
}

/** `ann` for `person:ann`. A subject such as `calendar` has no name. */
function nameIn(subject: string): string {
  return subject.replace(/^request:/, ":#").replace(/^[^:]*:?/, "");
}

function EntryRow({ entry, action = entry.action }: { entry: Entry; action?: string }): ReactNode {
  const t = useTranslations("audit");
  const { actorName, subject, subjectName = nameIn(subject), reason, details, at } = entry;
  return (
    <li className="space-y-0.5 px-3 py-2">
      <div className="flex items-baseline gap-3">
        <p className="min-w-0 flex-1">
          <span className="font-medium">{action}</span>{" "}
          {subjectName && (
            <Link href={addressOf("/admin/audit", { subject })} className="text-accent underline underline-offset-2">
              {subjectName}
            </Link>
          )}
        </p>
        <Moment at={at} className="shrink-0 text-xs text-muted" />
      </div>
      <p className="text-xs text-muted">{[actorName, reason].filter(Boolean).join(" · ")}</p>
      {subject.startsWith("table:") && <TableLogEntry details={details} />}
      {Object.keys(details).length > 0 && (
        <details className="text-xs">
          <summary className="w-fit py-1 text-muted">{t("details")}</summary>
          <JsonBlock label={entry.action} value={details} />
        </details>
      )}
    </li>
  );
}
