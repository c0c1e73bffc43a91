import { hashKey, QueryCache, QueryClient } from "@tanstack/react-query";
import {
  createTRPCClient,
  httpBatchLink,
  httpBatchStreamLink,
  httpLink,
  httpSubscriptionLink,
  splitLink,
} from "@trpc/client";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/api/routers/root";
import { isPassing, isSignedOut } from "./failure";

export type { Inputs, Outputs } from "@/server/api/routers/root";

const url = "/api/trpc";

export const api = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: (operation) => operation.type === "query",
      // By POST, because some queries carry form values, which belong in no URL.
      true: httpBatchLink({ url, methodOverride: "POST", maxItems: 10 }),
      false: splitLink({
        condition: (operation) => operation.type === "mutation",
        true: httpLink({ url }),
        false: httpSubscriptionLink({ url }),
      }),
    }),
  ],
});

/** For queries that reply bit by bit. */
export const streamingApi = createTRPCClient<AppRouter>({
  links: [httpBatchStreamLink({ url, methodOverride: "POST" })],
});

function retry(failures: number, error: unknown): boolean {
  return failures < 2 && isPassing(error);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // Whichever call learns that the session is over, `me` is what tells the shell.
    onError(error, { queryKey }): void {
      const me = trpc.me.queryKey();
      if (isSignedOut(error) && hashKey(queryKey) !== hashKey(me)) void queryClient.invalidateQueries({ queryKey: me });
    },
  }),
  defaultOptions: {
    queries: { retry, staleTime: 5_000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });

export const paged = { getNextPageParam: (page: { nextCursor?: string | null }) => page.nextCursor };
