"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Empty } from "@/app/_components/states";
import { searched, useListView } from "@/app/_inbox/address";
import { Inbox } from "@/app/_inbox/inbox";

export default function DonePage(): ReactNode {
  const t = useTranslations();
  const view = useListView("done");
  const query = useInfiniteQuery(trpc.processTask.doneList.infiniteQueryOptions(view.input, searched));
  return (
    <Inbox
      title={t("shell.nav.done")}
      view={view}
      query={query}
      lineOf={({ request, step, outcome, verb, doneAt, by, for: holder }) => ({
        request,
        at: doneAt,
        note: by
          ? t("inbox.byStandIn", { name: by.name, outcome: verb ? "worked" : outcome, step })
          : t(`inbox.outcomes.${verb ? "worked" : outcome}`, { step }),
        holder,
        badge: outcome === "waiting" ? <Badge tone="busy">{t("inbox.waiting")}</Badge> : undefined,
      })}
      empty={<Empty icon={CheckCheck} title={t("inbox.empty.done")} hint={t("inbox.empty.doneHint")} />}
    />
  );
}
