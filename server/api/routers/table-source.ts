import { z } from "zod";
import { name } from "../../core/definition/primitives";
import { tableSourceSchema } from "../../core/definition/table-source";
import { lockRefresh, refreshNow, saveSource, sourceOf } from "../../features/data/sources/source";
import { lockOwnTable, ownTable } from "../../features/data/tables/table";
import { basedOn } from "../../runtime/edits";
import { memberProcedure } from "./trpc";

const onTable = z.strictObject({ table: name });

/** The procedures of the `table` router for a table whose rows come from a service. They are for its owners. */
export const sourceProcedures = {
  source: memberProcedure
    .input(onTable)
    .query(async ({ ctx, input }) => sourceOf(ctx.unit, await ownTable(ctx, input.table))),

  saveSource: memberProcedure
    .input(onTable.extend({ source: tableSourceSchema.nullable(), ...basedOn }))
    .mutation(async ({ ctx, input }) => {
      const table = await ownTable(ctx, input.table);
      // A refresh locks its job and then the table. The same order here rules out a deadlock.
      await lockRefresh(ctx.unit, table);
      await saveSource(ctx, await lockOwnTable(ctx, input.table), input);
      return sourceOf(ctx.unit, table);
    }),

  /** Begins a refresh. With `retireMany`, it may retire more than half of the rows. */
  refresh: memberProcedure
    .input(onTable.extend({ retireMany: z.boolean().optional() }))
    .mutation(async ({ ctx, input }) => {
      const table = await ownTable(ctx, input.table);
      await refreshNow(ctx, table, input.retireMany);
      return sourceOf(ctx.unit, table);
    }),
};
