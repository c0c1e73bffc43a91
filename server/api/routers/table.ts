import { z } from "zod";
import { tableLimits } from "../../core/definition/data-table";
import { isRecord } from "../../core/definition/plain-json";
import { name } from "../../core/definition/primitives";
import { definitionSchema } from "../../features/data/tables/definition";
import { putRows } from "../../features/data/tables/put-rows";
import { definitionOf, saveTable } from "../../features/data/tables/save";
import { rowSearch, searchRows } from "../../features/data/tables/search";
import { lockOwnTable, ownTable, readableTable } from "../../features/data/tables/table";
import { basedOn } from "../../runtime/edits";
import { memberProcedure, router } from "./trpc";

const row = z.custom<Record<string, unknown>>(isRecord, "A row is an object of values by column");

export const tableRouter = router({
  save: memberProcedure
    .input(definitionSchema.extend(basedOn))
    .mutation(async ({ ctx, input }) => definitionOf(await saveTable(ctx, input))),

  putRows: memberProcedure
    .input(z.strictObject({ table: name, rows: z.array(row).max(tableLimits.rows), replace: z.boolean().optional() }))
    .mutation(async ({ ctx, input }) => {
      const author = { unit: ctx.unit, actor: ctx.me.username, action: "table.putRows" };
      return putRows(author, await lockOwnTable(ctx, input.table), input);
    }),

  /** Only owners may list the retired rows. */
  rows: memberProcedure
    .input(z.strictObject({ table: name, ...rowSearch, retired: z.boolean().optional() }))
    .query(async ({ ctx, input }) => {
      const table = await (input.retired ? ownTable : readableTable)(ctx, input.table);
      return searchRows(ctx.unit, table, input);
    }),
});
