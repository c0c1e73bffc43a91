import { useQuery } from "@tanstack/react-query";
import { api, trpc } from "@/app/_api/trpc";
import { useDebounced } from "@/app/_components/debounced";
import type { Flow } from "@/server/core/definition/flow";
import type { Audience } from "@/server/core/definition/people-rule";

/** A published version's content with today's owners, so that going back to it does not drop those added since. */
export async function withLiveOwners(flow: Flow): Promise<Flow> {
  const { content } = await api.processDefine.getLastByName.query({ name: flow.name });
  return { ...flow, owners: content.owners };
}

/** The owners of the published flow of this name, and whether the reader may change it. Absent if there is none. */
export function useOwnership(flowName: string): { mayChange: boolean; owners?: Audience } | undefined {
  const name = useDebounced(flowName.trim().slice(0, 200));
  const [live] = useQuery(trpc.processDefine.page.queryOptions({ name }, { enabled: name !== "" })).data?.items ?? [];
  const detail = useQuery(
    trpc.processDefine.detail.queryOptions({ id: live?.id ?? "" }, { enabled: live !== undefined }),
  );
  return live && { mayChange: live.mayChange, owners: detail.data?.content.owners };
}
