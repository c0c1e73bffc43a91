import { z } from "zod";
import { label, name, prose } from "../../core/definition/primitives";
import { mappingSchema } from "../../core/jeeflow";
import type { Prisma, ProcessDesign } from "../../db/generated/client";
import {
  changeDraft,
  createDraft,
  draftById,
  publishDraft,
  removeDraft,
  snapshotOf,
} from "../../features/flows/catalogue/drafts";
import { vocabularyOf } from "../../features/flows/catalogue/vocabulary";
import { beginRehearsal } from "../../features/flows/rehearsal/begin";
import { pageOf, paging, rowId } from "./short-list";
import { designerProcedure, router } from "./trpc";

export interface DraftView extends Omit<ProcessDesign, "id" | "updatedAt" | "publishedRevision"> {
  id: string;
  updatedAt: string;
  /** Whether nothing has changed since it was published. */
  published: boolean;
}

/** Work in progress: any object or text. It is checked on publishing, and compared as it would be stored. */
const content = z
  .custom<string | object>(
    (value) => typeof value === "string" || (typeof value === "object" && value !== null),
    "A draft's content is an object or text",
  )
  .transform((value): Prisma.InputJsonValue => JSON.parse(JSON.stringify(value)));
const revision = z.int32().min(1);
const seen = z.strictObject({ id: rowId, revision: revision.optional() });
const publication = seen.extend({ mapping: mappingSchema.optional(), note: prose.optional() });

export const processDesignRouter = router({
  page: designerProcedure
    .input(z.strictObject({ ...paging, name: name.optional() }).prefault({}))
    .query(async ({ ctx, input }) => {
      const where = { name: input.name };
      return pageOf(await ctx.unit.tx.processDesign.findMany({ where, orderBy: { updatedAt: "desc" } }), input, view);
    }),

  /** With `revision`, `content` is as it stood then. */
  detail: designerProcedure.input(seen).query(async ({ ctx: { unit }, input }) => {
    const draft = await draftById(unit.tx, input.id);
    const history = await unit.tx.designSnapshot.findMany({
      where: { designId: draft.id },
      orderBy: { revision: "desc" },
      select: { revision: true, savedBy: true, savedAt: true },
    });
    return {
      ...view(draft),
      content: ((await snapshotOf(unit.tx, draft.id, input.revision))?.content ?? null) as unknown,
      history: history.map((entry) => ({ ...entry, savedAt: entry.savedAt.toISOString() })),
    };
  }),

  /** The names that a flow may use here. `query` and `command` list the executors of each kind. */
  vocabulary: designerProcedure.query(({ ctx }) => vocabularyOf(ctx.unit, ctx.directory)),

  /** Makes a draft, or with `id` and `revision`, changes one. */
  save: designerProcedure
    .input(
      z
        .strictObject({
          ...seen.partial().shape,
          name,
          title: label,
          category: label.nullish(),
          content: content.optional(),
        })
        .refine(
          (save) => !save.id === !save.revision,
          "To change a draft, give both its id and the revision that you saw",
        ),
    )
    .mutation(async ({ ctx, input: { id, revision, name, title, category, content } }) => {
      const { tx } = ctx.unit;
      const change = { name, title, category, content };
      return view(
        await (id && revision ? changeDraft(tx, ctx, { id, revision }, change) : createDraft(tx, ctx, change)),
      );
    }),

  updateDefine: designerProcedure
    .input(z.strictObject({ id: rowId, revision, content }))
    .mutation(async ({ ctx, input }) => view(await changeDraft(ctx.unit.tx, ctx, input, { content: input.content }))),

  remove: designerProcedure.input(seen).mutation(async ({ ctx, input }) => {
    await removeDraft(ctx.unit.tx, ctx, input);
    return { id: `${input.id}` };
  }),

  /** Streams its progress and then its report, so call it through `httpBatchStreamLink`. Hanging up cancels it. */
  rehearse: designerProcedure
    .input(z.strictObject({ content }))
    .query(({ ctx, input, signal }) => beginRehearsal(ctx, input.content, signal)),

  deploy: designerProcedure.input(publication).mutation(({ ctx, input }) => publishDraft(ctx.unit, ctx, input)),

  /** Like `deploy`, and retires the version that was the newest. */
  redeploy: designerProcedure
    .input(publication)
    .mutation(({ ctx, input }) => publishDraft(ctx.unit, ctx, { ...input, retire: "newest" })),
});

function view({ publishedRevision, ...draft }: ProcessDesign): DraftView {
  const published = publishedRevision === draft.revision;
  return { ...draft, id: `${draft.id}`, updatedAt: draft.updatedAt.toISOString(), published };
}
