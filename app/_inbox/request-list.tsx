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

/** A list with one row for each request, unlike the to-do and done lists, which have one for each task. */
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
