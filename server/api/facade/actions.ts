import type { AnyTRPCProcedure } from "@trpc/server";
import { router } from "../routers/trpc";
import { processDefine } from "./process-define";
import { processDesign } from "./process-design";
import { processInstance } from "./process-instance";
import { processSurrogate } from "./process-surrogate";
import { processTask } from "./process-task";

/** Under `wf`, so that an idempotency key never meets one that was sent to the procedure of the same name. */
export const facade = router({ wf: { processDefine, processDesign, processInstance, processSurrogate, processTask } });

/** jeeflow's actions by their address, such as `/wf/processTask/execute`. */
export const actions = new Map(
  Object.entries(facade._def.procedures as unknown as Record<string, AnyTRPCProcedure>).map(([path, procedure]) => [
    `/${path.replaceAll(".", "/")}`,
    { path, type: procedure._def.type },
  ]),
);
