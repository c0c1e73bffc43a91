import { z } from "zod";
import { name, type Values } from "../../core/definition/primitives";
import { discardDraft, draftId, readDraft, saveDraft } from "../../features/flows/request-drafts/drafts";
import { listDrafts } from "../../features/flows/request-drafts/list";
import { requestId } from "../../runtime/ids";
import { copyTo, form, picks } from "./inputs";
import { memberProcedure, router } from "./trpc";

const onDraft = z.strictObject({ id: draftId });

/** Each person reaches their own drafts, and nobody else's. */
export const requestDraftRouter = router({
  list: memberProcedure.query(({ ctx }) => listDrafts(ctx.unit, ctx)),

  detail: memberProcedure.input(onDraft).query(({ ctx, input }) => readDraft(ctx.unit.tx, ctx.me.username, input.id)),

  save: memberProcedure
    .input(
      onDraft.extend({
        flow: name,
        form,
        picks: picks.default({}),
        copyTo: copyTo.default([]),
        revision: z
          .int32()
          .min(0)
          .max(2 ** 30)
          .optional(),
        request: requestId.optional(),
      }),
    )
    .mutation(async ({ ctx, input }) => {
      const revision = await saveDraft(ctx.unit, ctx, { ...input, form: input.form as Values });
      return { id: input.id, revision };
    }),

  discard: memberProcedure.input(onDraft).mutation(async ({ ctx, input }) => {
    await discardDraft(ctx.unit.tx, ctx.me.username, input.id);
    return input;
  }),
});
