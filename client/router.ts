// The client's only tie to the server. Packing replaces this file with one that spells these types out.
import type { AnyTRPCProcedure, inferProcedureInput, inferProcedureOutput } from "@trpc/server";
import type { AppRouter } from "../server/api/routers/root";

export type { Reason } from "../server/api/routers/reasons";
export type { Outcome } from "../server/core/engine/state";
export type { AppEvent } from "../server/features/messaging/webhooks/app-event";

export type Procedures = Described<AppRouter["_def"]["record"]>;
export type ErrorShape = AppRouter["_def"]["_config"]["$types"]["errorShape"];

type Described<Routes> = {
  [Name in keyof Routes]: Routes[Name] extends infer Route extends AnyTRPCProcedure
    ? { $type: KindOf<Route>; $input: inferProcedureInput<Route>; $output: Sent<inferProcedureOutput<Route>> }
    : Described<Routes[Name]>;
};

type KindOf<Route extends AnyTRPCProcedure> = Route["_def"] extends {
  type: "query";
  $types: { output: AsyncIterable<unknown> };
}
  ? "stream"
  : Route["_def"]["type"];

/** Replies are plain JSON, so they arrive as they are. A subscription's or a stream's are described one at a time. */
type Sent<Output> = Output extends AsyncIterable<infer Each> ? Each : Output;
