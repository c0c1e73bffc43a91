import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { connectionRouter } from "./connection";
import { serviceCallRouter } from "./service-call";
import { router } from "./trpc";

export const appRouter = router({
  connection: connectionRouter,
  serviceCall: serviceCallRouter,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

/** Every procedure, called in this process as one person. */
export interface Client extends ReturnType<AppRouter["createCaller"]> {}
