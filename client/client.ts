import {
  createTRPCClient,
  httpBatchStreamLink,
  httpLink,
  httpSubscriptionLink,
  splitLink,
  type TRPCLink,
} from "@trpc/client";
import type { AnyTRPCRouter } from "@trpc/server";
import { EventSource } from "eventsource";
import type { AnyFlows, Api, FlowTypes } from "./api.js";
import { type RetryOptions, retrying, whole } from "./retry.js";

export interface ClientOptions extends RetryOptions {
  /** Assent's address, such as `https://approvals.example.com`. */
  url: string;
  key: string;
  /** How long one attempt may take. Default: 40 seconds, which is longer than Assent lets a transaction run. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export type Client<Flows extends FlowTypes<Flows> = AnyFlows> = Api<Flows> & {
  /** The same client with this person's rights. The key needs the scope `actAs`. */
  as(username: string): Client<Flows>;
};

/** Give it the `Flows` that `assent types` writes, and a wrong flow name or field fails to compile. */
export function createClient<Flows extends FlowTypes<Flows> = AnyFlows>(options: ClientOptions): Client<Flows> {
  function clientFor(username?: string): Client<Flows> {
    const headers = {
      authorization: `Bearer ${options.key}`,
      ...(username !== undefined && { "assent-act-as": encodeURIComponent(username) }),
    };
    const trpc = createTRPCClient<AnyTRPCRouter>({ links: [linkFor(options, headers)] });
    return new Proxy({} as Client<Flows>, { get: (_, name) => (name === "as" ? clientFor : Reflect.get(trpc, name)) });
  }
  return clientFor();
}

function linkFor(options: ClientOptions, headers: Record<string, string>): TRPCLink<AnyTRPCRouter> {
  const { fetch: send = fetch, timeoutMs = 40_000 } = options;
  const url = new URL("/api/trpc", options.url).href;
  const open = retrying(send, options);
  // Some queries carry form values, which belong in no URL.
  const byPost = { url, methodOverride: "POST" } as const;
  return splitLink({
    condition: ({ type }) => type === "subscription",
    true: httpSubscriptionLink({
      url,
      EventSource,
      eventSourceOptions: { fetch: (to, init) => open(to, { ...init, headers: { ...init.headers, ...headers } }) },
    }),
    false: splitLink({
      condition: ({ path }) => path === "processDesign.rehearse",
      true: httpBatchStreamLink({ ...byPost, headers, fetch: open }),
      false: httpLink({
        ...byPost,
        // The key is made once for each call, so every retry sends the same one. A key in the input overrides it.
        headers: ({ op }) =>
          op.type === "mutation" ? { ...headers, "idempotency-key": crypto.randomUUID() } : headers,
        fetch: retrying(whole(send, timeoutMs), options),
      }),
    }),
  });
}
