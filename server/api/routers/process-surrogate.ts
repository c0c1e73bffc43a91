import { z } from "zod";
import { name } from "../../core/definition/primitives";
import type { Directory } from "../../core/engine/world";
import type { StandIn } from "../../db/generated/client";
import {
  addStandIn,
  findStandIn,
  removeStandIn,
  replaceStandIn,
  standInSchema,
  standInsOf,
} from "../../features/people/directory/stand-ins";
import { basedOn } from "../../runtime/edits";
import { pageOf, paging, rowId } from "./short-list";
import { memberProcedure, router } from "./trpc";

export interface StandInView {
  id: string;
  holder: string;
  holderName: string;
  deputy: string;
  deputyName: string;
  flows: string[];
  from: string | null;
  /** The first moment that the rule no longer covers. */
  until: string | null;
  enabled: boolean;
}

const byId = z.strictObject({ id: rowId });

export const processSurrogateRouter = router({
  /** The rules that name me, or with `holder`, one person's own. */
  page: memberProcedure
    .input(z.strictObject({ ...paging, holder: name.optional() }).prefault({}))
    .query(async ({ ctx: { unit, me, directory }, input }) => {
      const holder = input.holder && (directory.person(input.holder)?.username ?? input.holder);
      return pageOf(await standInsOf(unit.tx, me, holder), input, (rule) => view(rule, directory));
    }),

  detail: memberProcedure
    .input(byId)
    .query(async ({ ctx, input }) => view(await findStandIn(ctx.unit.tx, ctx.me, input.id), ctx.directory)),

  save: memberProcedure
    .input(standInSchema.extend({ holder: name.optional() }))
    .mutation(async ({ ctx: { unit, me, directory }, input }) =>
      view(await addStandIn(unit, me, input.holder ?? me.username, input), directory),
    ),

  update: memberProcedure
    .input(standInSchema.extend({ ...byId.shape, ...basedOn }))
    .mutation(async ({ ctx: { unit, me, directory }, input }) =>
      view(await replaceStandIn(unit, me, input.id, input), directory),
    ),

  remove: memberProcedure.input(byId).mutation(async ({ ctx, input }) => {
    await removeStandIn(ctx.unit, ctx.me, input.id);
    return { id: `${input.id}` };
  }),
});

function view(rule: StandIn, directory: Directory): StandInView {
  return {
    ...rule,
    id: `${rule.id}`,
    holderName: directory.person(rule.holder)?.name ?? rule.holder,
    deputyName: directory.person(rule.deputy)?.name ?? rule.deputy,
    from: rule.from?.toISOString() ?? null,
    until: rule.until?.toISOString() ?? null,
  };
}
