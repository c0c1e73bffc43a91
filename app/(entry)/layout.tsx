"use client";

import { Languages } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Brand } from "../_components/brand";
import { IconButton } from "../_components/button";
import { Menu } from "../_components/menu";
import { PreferenceItems } from "../_components/preference-items";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("shell");
  return (
    <main className="mx-auto max-w-md px-4 pt-[10dvh] pb-8">
      <div className="mb-4 flex items-center justify-between pl-1">
        <Brand />
        <Menu trigger={<IconButton icon={Languages} label={t("preferences")} />}>
          <PreferenceItems />
        </Menu>
      </div>
      <div className="rounded-xl border bg-surface p-6">{children}</div>
    </main>
  );
}
