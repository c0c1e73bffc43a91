import { useQuery } from "@tanstack/react-query";
import { trpc } from "@/app/_api/trpc";

/** The flows that I may start, and those in which I have or had a task. */
export function useFlowTitles(): { names: string[]; titleOf: (name: string) => string } {
  const lists = [
    useQuery(trpc.processDefine.startable.queryOptions()),
    useQuery(trpc.list.choices.queryOptions({ list: "todo" })),
    useQuery(trpc.list.choices.queryOptions({ list: "done" })),
  ];
  const titles = new Map(lists.flatMap(({ data = [] }) => data.map(({ name, title }) => [name, title] as const)));
  return { names: [...titles.keys()], titleOf: (name) => titles.get(name) ?? name };
}
