import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorNotice } from "./notice";
import { Loaded } from "./states";

export type PagedQuery<Item> = UseInfiniteQueryResult<InfiniteData<{ items: Item[]; total?: number }>, unknown>;

export function itemsOf<Item>(query: PagedQuery<Item>): Item[] {
  return query.data?.pages.flatMap((page) => page.items) ?? [];
}

interface Props<Item> {
  query: PagedQuery<Item>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Paged<Item>({ query, empty, children }: Props<Item>): ReactNode {
  const t = useTranslations("common");
  const items = itemsOf(query);
  return (
    <Loaded query={query}>
      {() => (
        <>
          {items.length === 0 ? empty : children(items)}
          {query.hasNextPage && (
            <div className="space-y-2 p-3 text-center">
              {query.isFetchNextPageError && <ErrorNotice error={query.error} />}
              <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                {t("loadMore")}
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
