"use client";

import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ScreenHeader } from "@/app/_components/screen";
import { Versions } from "@/app/_designer/versions/versions";

export default function ComparePage(): ReactNode {
  const t = useTranslations("design.versions");
  const name = useSearchParams().get("flow") ?? "";
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <ScreenHeader title={t("compare")} />
      <Versions name={name} />
    </div>
  );
}
