import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { type Outputs, trpc } from "@/app/_api/trpc";

export type Vocabulary = Outputs["processDesign"]["vocabulary"] & Outputs["directory"]["roles"];

const rarely = { staleTime: 60_000 };

/** The names that a flow may use here, once they have loaded. */
export function useVocabulary(): Vocabulary | undefined {
  const names = useQuery(trpc.processDesign.vocabulary.queryOptions(undefined, rarely)).data;
  const held = useQuery(trpc.directory.roles.queryOptions(undefined, rarely)).data;
  return useMemo(() => names && held && { ...names, ...held }, [names, held]);
}

/** The balances that a flow could draw on, once they have loaded. */
export function useBalances({ enabled = true } = {}): Outputs["balance"]["choices"] | undefined {
  return useQuery(trpc.balance.choices.queryOptions(undefined, { enabled })).data;
}
