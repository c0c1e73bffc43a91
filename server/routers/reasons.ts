import type { TRPC_ERROR_CODE_KEY } from "@trpc/server";
import type { attachmentRefusals } from "../attachments/refusals";
import type { authRefusals } from "../auth/refusals";
import type { businessTableRefusals } from "../business-table/refusals";
import type { catalogueRefusals } from "../catalogue/refusals";
import type { definitionRefusals } from "../definition/refusals";
import type { directoryRefusals } from "../directory/refusals";
import type { engineRefusals } from "../engine/refusals";
import type { eventRefusals } from "../events/refusals";
import type { exportRefusals } from "../export/refusals";
import type { jeeflowRefusals } from "../jeeflow/refusals";
import type { mailRefusals } from "../mail/refusals";
import type { personalRefusals } from "../personal/refusals";
import type { processRefusals } from "../process/refusals";
import type { rehearsalRefusals } from "../rehearsal/refusals";
import type { runtimeRefusals } from "../runtime/refusals";
import type { serviceRefusals } from "../services/refusals";

/** Every `data.reason`. What tRPC itself turns down, such as an unknown procedure, has its code for a reason. */
export type Reason =
  | keyof typeof attachmentRefusals
  | keyof typeof authRefusals
  | keyof typeof businessTableRefusals
  | keyof typeof catalogueRefusals
  | keyof typeof definitionRefusals
  | keyof typeof directoryRefusals
  | keyof typeof engineRefusals
  | keyof typeof eventRefusals
  | keyof typeof exportRefusals
  | keyof typeof jeeflowRefusals
  | keyof typeof mailRefusals
  | keyof typeof personalRefusals
  | keyof typeof processRefusals
  | keyof typeof rehearsalRefusals
  | keyof typeof runtimeRefusals
  | keyof typeof serviceRefusals
  | TRPC_ERROR_CODE_KEY
  | "INTERNAL_ERROR";
