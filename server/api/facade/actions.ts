import type { AnyTRPCProcedure } from "@trpc/server";
import { router } from "../routers/trpc";
import { processDefine } from "./process-define";
import { processDesign } from "./process-design";
import { processInstance } from "./process-instance";
import { processSurrogate } from "./process-surrogate";
import { processTask } from "./process-task";

/**
 * The actions sit under `wf`, so that their idempotency keys never collide with those of procedures of the same name.
 */
export const facade = router({ wf: { processDefine, processDesign, processInstance, processSurrogate, processTask } });

/** jeeflow's actions by their address, such as `/wf/processTask/execute`. */
export const actions = new Map(
  Object.entries(facade._def.procedures as unknown as Record<string, AnyTRPCProcedure>).map(([path, procedure]) => [
    `/${path.replaceAll(".", "/")}`,
    { path, type: procedure._def.type },
  ]),
);
