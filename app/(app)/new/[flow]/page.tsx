"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Screen } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { StartForm } from "./start-form";

export default function StartPage(): ReactNode {
  const t = useTranslations("shell");
  const flow = decodeURIComponent(useParams<{ flow: string }>().flow);
  const query = useQuery(trpc.processDefine.startForm.queryOptions({ flow }));
  return (
    <Screen title={query.data?.title ?? t("nav.new")}>
      <Loaded query={query}>{(form) => <StartForm form={form} />}</Loaded>
    </Screen>
  );
}
