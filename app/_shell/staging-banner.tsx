import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "../_api/me";
import { Notice } from "../_components/notice";

export function StagingBanner(): ReactNode {
  const t = useTranslations("shell");
  if (!useMe().staging) return null;
  return (
    <div className="shrink-0 px-2 pt-2">
      <Notice tone="warn">{t("staging")}</Notice>
    </div>
  );
}
