"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { PencilRuler } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { paged, trpc } from "@/app/_api/trpc";
import { Paged } from "@/app/_components/paged";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { DraftRows } from "./draft-rows";
import { NewButtons } from "./new-buttons";

export default function DraftsPage(): ReactNode {
  const t = useTranslations();
  const drafts = useInfiniteQuery(trpc.processDesign.page.infiniteQueryOptions({}, { ...paged, staleTime: 0 }));
  return (
    <Screen title={t("shell.nav.drafts")} actions={<NewButtons />}>
      <Paged query={drafts} empty={<Empty icon={PencilRuler} title={t("design.empty")} hint={t("design.emptyHint")} />}>
        {(items) => <DraftRows drafts={items} />}
      </Paged>
    </Screen>
  );
}
