"use client";

import { FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/app/_components/button";
import { Empty } from "@/app/_components/states";
import { RequestList } from "@/app/_inbox/request-list";

export default function MyRequestsPage(): ReactNode {
  const t = useTranslations();
  const empty = (
    <Empty icon={FileText} title={t("inbox.empty.mine")}>
      <LinkButton href="/new">{t("shell.nav.new")}</LinkButton>
    </Empty>
  );
  return <RequestList title={t("shell.nav.mine")} list="mine" empty={empty} />;
}
