import { z } from "zod";
import { limits } from "../../core/definition/limits";
import { name } from "../../core/definition/primitives";
import { choicesFor, remoteChoices, remoteTable } from "../../features/data/lookups/choices";
import { rowSearch } from "../../features/data/tables/search";
import { readableTables } from "../../features/flows/catalogue/tables";
import { afterTransaction } from "./after-transaction";
import { designerProcedure, memberProcedure, router } from "./trpc";

const { q, where } = rowSearch;
const keys = z.array(z.string().max(limits.textLength)).max(limits.tableRows).optional();

export const lookupRouter = router({
  /** The rows that a lookup field offers, or with `keys`, the rows that a form reads. */
  rows: memberProcedure.input(z.strictObject({ table: name, q, where, keys })).query(async ({ ctx, input }) => {
    const remote = await remoteTable(ctx, input.table);
    return remote ? afterTransaction(() => remoteChoices(ctx.runtime, remote, input)) : choicesFor(ctx, input);
  }),

  /** The tables that a flow of mine may read. */
  tables: designerProcedure.query(({ ctx }) =>
    structuredClone(readableTables(ctx.me, ctx.directory)).map(({ name, title, key, label, columns }) => ({
      name,
      title,
      key,
      label,
      columns,
    })),
  ),
});
