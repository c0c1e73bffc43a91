import { useQuery } from "@tanstack/react-query";
import type { Attribute } from "@/server/core/definition/attribute";
import { trpc } from "./trpc";

/** What the company records about people, once it has loaded. */
export function useAttributes(): Attribute[] | undefined {
  return useQuery(trpc.directory.attributes.queryOptions(undefined, { staleTime: 60_000 })).data;
}
