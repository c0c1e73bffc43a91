"use client";

import { TableProperties } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ScreenHeader } from "@/app/_components/screen";
import { FlowChoice } from "@/app/_views/flow-choice";
import { Workbench } from "@/app/_views/workbench";

export default function ViewsPage(): ReactNode {
  const t = useTranslations();
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <ScreenHeader title={t("shell.nav.views")} />
      <FlowChoice
        having="hasTable"
        empty={{ icon: TableProperties, title: t("views.empty"), hint: t("views.emptyHint") }}
      >
        {(flow, flowSelect) => <Workbench key={flow.name} flow={flow} flowSelect={flowSelect} />}
      </FlowChoice>
    </div>
  );
}
