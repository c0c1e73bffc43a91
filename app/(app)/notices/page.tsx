"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Bell, CheckCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { useCounts } from "@/app/_api/live";
import { useReading } from "@/app/_api/preferences";
import { api, paged, trpc } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { ErrorNotice } from "@/app/_components/notice";
import { Empty } from "@/app/_components/states";
import { Inbox } from "@/app/_inbox/inbox";

export default function NoticesPage(): ReactNode {
  const t = useTranslations();
  const { notices } = useCounts();
  const query = useInfiniteQuery(trpc.notice.list.infiniteQueryOptions(useReading(), paged));
  const markAll = useIntent(via(api.notice.markAllRead));
  return (
    <Inbox
      title={t("shell.nav.notices")}
      actions={
        notices > 0 && (
          <Button look="quiet" icon={CheckCheck} className="-mr-2" onClick={() => markAll.mutate({})}>
            {t("notices.markAllRead")}
          </Button>
        )
      }
      banner={<ErrorNotice error={markAll.error} />}
      query={query}
      lineOf={({ request, at, unread, kind, sentences, comment }) => ({
        request,
        at,
        unread,
        news: [...sentences, comment && t("notices.quoted", { comment })].join(" "),
        note: t(`notices.kinds.${kind}`),
      })}
      empty={<Empty icon={Bell} title={t("notices.empty")} hint={t("notices.emptyHint")} />}
    />
  );
}
