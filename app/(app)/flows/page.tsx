"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Upload, Workflow } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { paged, trpc } from "@/app/_api/trpc";
import { LinkButton } from "@/app/_components/button";
import { Paged } from "@/app/_components/paged";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";
import { NewButton } from "../design/new-button";
import { VersionRows } from "./version-rows";

export default function FlowsPage(): ReactNode {
  const t = useTranslations();
  const flows = useInfiniteQuery(trpc.processDefine.page.infiniteQueryOptions({}, paged));
  return (
    <Screen
      title={t("shell.nav.flows")}
      actions={
        <>
          <LinkButton href="/flows/import">
            <Upload />
            {t("flows.import")}
          </LinkButton>
          <NewButton />
        </>
      }
    >
      <Paged query={flows} empty={<Empty icon={Workflow} title={t("flows.empty")} hint={t("flows.emptyHint")} />}>
        {(versions) => <VersionRows isEditable versions={versions} />}
      </Paged>
    </Screen>
  );
}
