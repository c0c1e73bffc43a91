import { z } from "zod";
import { name } from "../../core/definition/primitives";
import { lockForMigration } from "../../features/flows/migration/batch";
import { previewMigration } from "../../features/flows/migration/preview";
import { migrateRequest } from "../../runtime/actions/action";
import { requestId } from "../../runtime/ids";
import { byId } from "../../runtime/paging";
import { requestView } from "../../runtime/request-view";
import { administer, eachOf } from "./act";
import { maxBatch, reason } from "./inputs";
import { actionProcedure, memberProcedure, router } from "./trpc";

const version = z.int32().min(1);

export const migrationRouter = router({
  /** A flow's open requests on other versions, and whether each fits `version`, by default the newest. */
  preview: memberProcedure
    .input(z.strictObject({ ...byId, flow: name, version: version.optional() }))
    .query(({ ctx, input }) => previewMigration(ctx, input)),

  /** Checks each request again as it migrates it. One that is refused does not stop the others. */
  execute: actionProcedure
    .input(z.strictObject({ ids: z.array(requestId).min(1).max(maxBatch), version, reason }))
    .mutation(async ({ ctx, input: { ids, version, reason } }) => {
      await lockForMigration(ctx.unit, ids, version);
      return eachOf(ctx, ids, String, (id) =>
        administer(ctx, { id, path: "processInstance.migrate", reason }, async (request, actor) =>
          requestView(await migrateRequest(ctx.unit, request, { version, actor, reason })),
        ),
      );
    }),
});
