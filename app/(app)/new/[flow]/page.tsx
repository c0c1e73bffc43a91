"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams, useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newKey } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { Screen } from "@/app/_components/screen";
import { Loaded } from "@/app/_components/states";
import { loadDraft } from "@/app/_request/saved-draft";
import { type Beginning, StartForm } from "./start-form";

/** One loading of the form. `key` is also the id of its draft, unless the address names one. */
interface Visit {
  key: string;
  draft: string | null;
  from: string | null;
}

function visitTo(address: Pick<URLSearchParams, "get">): Visit {
  return { key: newKey(), draft: address.get("draft"), from: address.get("from") };
}

async function beginningOf({ key, draft, from }: Visit): Promise<Beginning> {
  if (draft) return loadDraft(draft);
  const form = from ? (await api.processInstance.detail.query({ id: from })).form : undefined;
  return { id: key, revision: 0, form };
}

/** Loads the form anew when the URL changes, unless the form itself has just put its own draft's id in the URL. */
function useVisit(): [Visit, reload: () => void] {
  const address = useSearchParams();
  const [visit, setVisit] = useState(() => visitTo(address));
  const [seen, setSeen] = useState(`${address}`);
  if (seen !== `${address}`) {
    setSeen(`${address}`);
    if (address.get("draft") !== visit.key) setVisit(visitTo(address));
  }
  return [visit, () => setVisit(visitTo(address))];
}

export default function StartPage(): ReactNode {
  const t = useTranslations("shell");
  const flow = decodeURIComponent(useParams<{ flow: string }>().flow);
  const query = useQuery(trpc.processDefine.startForm.queryOptions({ flow }));
  const [visit, reload] = useVisit();
  const beginning = useQuery({
    queryKey: ["beginning", visit],
    queryFn: () => beginningOf(visit),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Screen title={query.data?.title ?? t("nav.new")}>
      <Loaded query={query}>
        {(form) => (
          <Loaded query={beginning}>
            {(begun) => <StartForm key={visit.key} form={form} beginning={begun} onReload={reload} />}
          </Loaded>
        )}
      </Loaded>
    </Screen>
  );
}
