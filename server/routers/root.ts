import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { auditRouter } from "./audit";
import { businessTableRouter } from "./business-table";
import { connectionRouter } from "./connection";
import { directoryRouter } from "./directory";
import { incidentRouter } from "./incident";
import { listRouter } from "./list";
import { liveRouter } from "./live";
import { me } from "./me";
import { processDefineRouter } from "./process-define";
import { processDesignRouter } from "./process-design";
import { processInstanceRouter } from "./process-instance";
import { processSurrogateRouter } from "./process-surrogate";
import { processTaskRouter } from "./process-task";
import { serviceCallRouter } from "./service-call";
import { router } from "./trpc";

export const appRouter = router({
  connection: connectionRouter,
  incident: incidentRouter,
  processInstance: processInstanceRouter,
  processTask: processTaskRouter,
  serviceCall: serviceCallRouter,
  list: listRouter,
  live: liveRouter,
  me,
  directory: directoryRouter,
  processSurrogate: processSurrogateRouter,
  processDefine: processDefineRouter,
  processDesign: processDesignRouter,
  businessTable: businessTableRouter,
  audit: auditRouter,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

/** Every procedure, called in this process as one person. */
export interface Client extends ReturnType<AppRouter["createCaller"]> {}
