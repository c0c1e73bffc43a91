import { useSuspenseQuery } from "@tanstack/react-query";
import { type Outputs, trpc } from "./trpc";

export type Me = Outputs["me"];

/** The shell shows no page until this has loaded. */
export function useMe(): Me {
  return useSuspenseQuery(trpc.me.queryOptions()).data;
}
