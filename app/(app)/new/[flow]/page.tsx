"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams, useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, trpc } from "@/app/_api/trpc";
import { Screen } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { type Beginning, StartForm } from "./start-form";

async function beginningOf(address: URLSearchParams): Promise<Beginning> {
  const [draft, from] = [address.get("draft"), address.get("from")];
  if (draft) return api.requestDraft.detail.query({ id: draft });
  return from ? { form: (await api.processInstance.detail.query({ id: from })).form } : {};
}

export default function StartPage(): ReactNode {
  const t = useTranslations("shell");
  const flow = decodeURIComponent(useParams<{ flow: string }>().flow);
  const query = useQuery(trpc.processDefine.startForm.queryOptions({ flow }));
  // Read once: the first save puts the draft into the address, and must not load it again.
  const [address] = useState(useSearchParams());
  const beginning = useQuery({
    queryKey: ["beginning", `${address}`],
    queryFn: () => beginningOf(address),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Screen title={query.data?.title ?? t("nav.new")}>
      <Loaded query={query}>
        {(form) => <Loaded query={beginning}>{(begun) => <StartForm form={form} beginning={begun} />}</Loaded>}
      </Loaded>
    </Screen>
  );
}
