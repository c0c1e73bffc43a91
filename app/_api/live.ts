import { matchQuery, type QueryFilters, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Change, Topic } from "@/server/features/messaging/live/topics";
import { isSignedOut } from "./failure";
import { shareAmongTabs } from "./tabs";
import { api, checkSession, type Outputs, queryClient, trpc } from "./trpc";

const { live, processTask, processInstance, incident } = trpc;
const staleAfter: Record<Topic, QueryFilters[]> = {
  todo: [live.counts.pathFilter(), processTask.todoList.pathFilter()],
  copies: [live.counts.pathFilter(), processInstance.ccList.pathFilter()],
  incidents: [live.counts.pathFilter(), incident.list.pathFilter(), processInstance.detail.pathFilter()],
  notices: [live.counts.pathFilter(), trpc.notice.pathFilter()],
  requests: [
    processTask.pathFilter(),
    processInstance.page.pathFilter(),
    processInstance.ccList.pathFilter(),
    processInstance.detail.pathFilter(),
  ],
};

const restMs = 200;
const reconnectMs = 3_000;

/** Keeps lists and counts fresh for as long as it is mounted. */
export function useLive(): void {
  useEffect(() => shareAmongTabs("assent-live", subscribe, refresh), []);
}

/** The sidebar's counts. They are also polled, in case a server died between a commit and its live notification. */
export function useCounts(): Outputs["live"]["counts"] {
  const { data } = useQuery(live.counts.queryOptions(undefined, { refetchInterval: 120_000 }));
  return data ?? { todo: 0, unread: 0, notices: 0, incidents: 0 };
}

/** Subscribes to live changes, and reconnects: a browser's own retry stops at an error status, as during a restart. */
function subscribe(onData: (change: Change) => void): () => void {
  let again: ReturnType<typeof setTimeout>;
  let subscription: { unsubscribe(): void };
  function connect(): void {
    subscription = api.live.changes.subscribe(undefined, {
      onData,
      onComplete: reconnect,
      onError(error) {
        if (isSignedOut(error)) checkSession();
        reconnect();
      },
    });
  }
  function reconnect(): void {
    clearTimeout(again);
    again = setTimeout(connect, reconnectMs * (0.5 + Math.random()));
  }
  connect();
  return () => {
    subscription.unsubscribe();
    clearTimeout(again);
  };
}

const changed = new Set<Topic>();
let refreshing = false;

/**
 * Refetches what the changes made stale, one round at a time, so that a burst neither floods the server nor keeps
 * cancelling the fetch under way.
 */
async function refresh({ topics }: Change): Promise<void> {
  for (const topic of topics) changed.add(topic);
  if (refreshing) return;
  refreshing = true;
  while (changed.size > 0) {
    const filters = [...changed].flatMap((topic) => staleAfter[topic]);
    const predicate: QueryFilters["predicate"] = (query) => filters.some((filter) => matchQuery(filter, query));
    changed.clear();
    // Wait for the fetches under way before invalidating, since their answers may be older than the change.
    await queryClient.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
    await queryClient.invalidateQueries({ predicate, refetchType: document.hidden ? "none" : "active" });
    await new Promise((resolve) => setTimeout(resolve, restMs));
  }
  refreshing = false;
}
