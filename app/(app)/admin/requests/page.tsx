"use client";

import { Layers } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Empty } from "@/app/_components/states";
import { RequestList } from "@/app/_inbox/request-list";

export default function AllRequestsPage(): ReactNode {
  const t = useTranslations();
  const empty = <Empty icon={Layers} title={t("inbox.empty.all")} hint={t("inbox.empty.allHint")} />;
  return <RequestList title={t("shell.nav.requests")} list="all" empty={empty} />;
}
