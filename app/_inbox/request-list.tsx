import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { searched, useListView } from "./address";
import { Inbox } from "./inbox";

interface Props {
  title: string;
  list: "mine" | "all";
  empty: ReactNode;
}

/** Whole requests, where the other lists have one person's part in them. */
export function RequestList({ title, list, empty }: Props): ReactNode {
  const view = useListView(list);
  const procedure: typeof trpc.processInstance.page = trpc.processInstance[list === "mine" ? "page" : "all"];
  const query = useInfiniteQuery(procedure.infiniteQueryOptions(view.input, searched));
  return (
    <Inbox
      title={title}
      view={view}
      query={query}
      lineOf={(request) => ({ request, at: request.createdAt })}
      empty={empty}
    />
  );
}
