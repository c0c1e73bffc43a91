import { useQuery } from "@tanstack/react-query";
import { trpc } from "@/app/_api/trpc";

export function useFlowTitles(): { names: string[]; titleOf: (name: string) => string } {
  const { data = [] } = useQuery(trpc.processDefine.startable.queryOptions());
  return {
    names: data.map(({ name }) => name),
    titleOf: (name) => data.find((flow) => flow.name === name)?.title ?? name,
  };
}
