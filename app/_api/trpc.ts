import { QueryCache, QueryClient } from "@tanstack/react-query";
import { createTRPCClient, httpBatchLink, httpLink, splitLink, type TRPCLink } from "@trpc/client";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/routers/root";
import { failureOf, isPassing } from "./failure";

export type { Inputs, Outputs } from "@/server/routers/root";

const url = "/api/trpc";

/** Infinite queries add a `direction` to their input. Lists only page forward, and refuse keys that they do not know. */
const withoutDirection: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    next(op.input ? { ...op, input: { ...op.input, direction: undefined } } : op);

export const api = createTRPCClient<AppRouter>({
  links: [
    withoutDirection,
    splitLink({
      condition: (operation) => operation.type === "query",
      // By POST, because some queries carry form values, which belong in no URL.
      true: httpBatchLink({ url, methodOverride: "POST", maxItems: 10 }),
      false: httpLink({ url }),
    }),
  ],
});

function retry(failures: number, error: unknown): boolean {
  return failures < 2 && isPassing(error);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      if (failureOf(error).status !== 401) return;
      location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
    },
  }),
  defaultOptions: {
    queries: { retry, staleTime: 5_000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });

export const paged = { getNextPageParam: (page: { nextCursor?: string | null }) => page.nextCursor };
