import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import { useReading } from "@/app/_api/preferences";
import { api, type Outputs } from "@/app/_api/trpc";
import type { Detail, Entry } from "./detail";

type Page = Outputs["processInstance"]["timeline"];

interface Earlier {
  /** As much of the timeline as has been loaded, oldest first. */
  entries: Entry[];
  hasMore: boolean;
  query: UseInfiniteQueryResult<InfiniteData<Page>>;
}

/** Adds the earlier pages of a long timeline to the newest, which came with `detail`. It loads none until `wanted`. */
export function useEarlier(
  { id, timeline, earlier }: Pick<Detail, "id" | "timeline" | "earlier">,
  wanted: boolean,
): Earlier {
  const reading = useReading();
  const query = useInfiniteQuery({
    queryKey: ["timeline", id, earlier, reading],
    queryFn: ({ pageParam }) => api.processInstance.timeline.query({ id, ...reading, before: pageParam }),
    initialPageParam: earlier ?? 1,
    getNextPageParam: (page) => page.earlier,
    enabled: wanted && earlier !== null,
  });
  const pages = query.data?.pages ?? [];
  return {
    entries: [...pages.toReversed().flatMap(({ entries }) => entries), ...timeline],
    hasMore: earlier !== null && (pages.length === 0 || query.hasNextPage),
    query,
  };
}
