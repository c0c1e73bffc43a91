"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Empty } from "@/app/_components/states";
import { searched, useListView } from "@/app/_inbox/address";
import { Inbox } from "@/app/_inbox/inbox";

export default function CopiedPage(): ReactNode {
  const t = useTranslations();
  const view = useListView("copied");
  const query = useInfiniteQuery(trpc.processInstance.ccList.infiniteQueryOptions(view.input, searched));
  return (
    <Inbox
      title={t("shell.nav.copied")}
      view={view}
      query={query}
      lineOf={(request) => ({ request, at: request.copiedAt, unread: request.unread })}
      empty={<Empty icon={Send} title={t("inbox.empty.copied")} hint={t("inbox.empty.copiedHint")} />}
    />
  );
}
