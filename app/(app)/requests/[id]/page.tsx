"use client";

import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ScreenHeader } from "@/app/_components/screen";
import { RequestPane } from "@/app/_request/request-pane";

/** A request by itself: the address to send to someone. */
export default function RequestPage(): ReactNode {
  const t = useTranslations("request");
  const { id } = useParams<{ id: string }>();
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <ScreenHeader title={t("title")} />
      <RequestPane key={id} id={id} />
    </div>
  );
}
