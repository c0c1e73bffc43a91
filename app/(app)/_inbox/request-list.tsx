import { useInfiniteQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { paged, trpc } from "@/app/_api/trpc";
import { Select } from "@/app/_components/controls";
import type { Status } from "@/server/engine/state";
import { stateTones } from "../_request/state-badge";
import { Inbox } from "./inbox";

interface Props {
  title: string;
  list: "page" | "all";
  empty: ReactNode;
}

/** Whole requests, newest first, in any state or in one. */
export function RequestList({ title, list, empty }: Props): ReactNode {
  const t = useTranslations();
  const [state, setState] = useState<Status | "">("");
  const procedure: typeof trpc.processInstance.page = trpc.processInstance[list];
  const query = useInfiniteQuery(procedure.infiniteQueryOptions({ state: state || undefined }, paged));
  const states = (Object.keys(stateTones) as Status[]).map((value) => ({ value, label: t(`request.states.${value}`) }));
  return (
    <Inbox
      title={title}
      query={query}
      lineOf={(request) => ({ request, at: request.createdAt })}
      empty={state ? <p className="p-10 text-center text-muted">{t("common.noMatches")}</p> : empty}
      filters={
        <Select
          aria-label={t("inbox.state")}
          className="w-auto"
          value={state}
          options={[{ value: "", label: t("inbox.anyState") }, ...states]}
          onChange={setState}
        />
      }
    />
  );
}
