import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useMe } from "@/app/_api/me";
import { api, queryClient, trpc } from "@/app/_api/trpc";
import type { Detail, Entry } from "./detail";

/**
 * Marks the request as seen, and returns the entries since the reader last saw it or acted on it. They stay new while
 * the request is on screen. On a first look, there are none.
 */
export function useNews({ id, actions, seenActions, timeline }: Detail): Entry[] {
  const { username } = useMe();
  const acted = timeline.findLast(({ actor }) => actor?.username === username)?.action;
  const [seenBefore] = useState(seenActions ?? acted ?? actions);

  // This needs no idempotency key, since a repeat is harmless.
  const { mutate: markSeen } = useMutation({
    mutationFn: (input: { id: string; actions: number }) => api.processInstance.markSeen.mutate(input),
    onSuccess: ({ id, actions }) =>
      queryClient.setQueriesData<Detail>(
        trpc.processInstance.detail.queryFilter({ id }),
        (detail) => detail && { ...detail, seenActions: actions },
      ),
  });
  const isUnseen = actions !== seenActions;
  useEffect(() => {
    if (isUnseen) markSeen({ id, actions });
  }, [isUnseen, id, actions, markSeen]);

  return timeline.filter(({ action }) => action > Math.max(seenBefore, acted ?? 0));
}
