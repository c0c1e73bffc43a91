"use client";

import { Compass } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "./_components/button";
import { Empty } from "./_components/states";

export default function NotFound(): ReactNode {
  const t = useTranslations("common");
  return (
    <main className="flex h-dvh">
      <title>{t("notFound")}</title>
      <Empty icon={Compass} title={t("notFound")}>
        <LinkButton href="/">{t("home")}</LinkButton>
      </Empty>
    </main>
  );
}
