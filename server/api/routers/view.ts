import { z } from "zod";
import { name } from "../../core/definition/primitives";
import { calendarInput, calendarOf } from "../../features/requests/views/calendar";
import { chartsOf, describeFlow, viewableFlows } from "../../features/requests/views/catalogue";
import { queryOf, viewInput } from "../../features/requests/views/query";
import { pageOfView, rowsOfView } from "../../features/requests/views/rows";
import { removeView, savedViewInput, saveView } from "../../features/requests/views/saved";
import { largestFirst, totalsOfView } from "../../features/requests/views/totals";
import { requestId } from "../../runtime/ids";
import { memberProcedure, router } from "./trpc";

export const viewRouter = router({
  flows: memberProcedure.query(({ ctx }) => viewableFlows(ctx)),

  describe: memberProcedure
    .input(z.strictObject({ flow: name }))
    .query(({ ctx, input }) => describeFlow(ctx, input.flow)),

  rows: memberProcedure
    .input(viewInput.extend(pageOfView))
    .query(async ({ ctx, input }) => rowsOfView(await queryOf(ctx, input), input)),

  totals: memberProcedure
    .input(
      viewInput.extend({ limit: z.int().min(0).max(100_000).default(1_000), largestFirst: z.boolean().optional() }),
    )
    .query(async ({ ctx, input }) => {
      const totals = await totalsOfView(await queryOf(ctx, input));
      const groups = input.largestFirst ? largestFirst(totals) : totals.groups;
      return { ...totals, groups: groups.slice(0, input.limit), groupCount: groups.length };
    }),

  calendar: memberProcedure.input(calendarInput).query(({ ctx, input }) => calendarOf(ctx, input)),

  charts: memberProcedure.query(({ ctx }) => chartsOf(ctx)),

  save: memberProcedure.input(savedViewInput).mutation(({ ctx, input }) => saveView(ctx, input)),

  remove: memberProcedure
    .input(z.strictObject({ id: requestId }))
    .mutation(({ ctx, input }) => removeView(ctx, input.id)),
});
