import { z } from "zod";
import { createTableSql } from "../business-table/layout";
import { contentOf, draftById } from "../catalogue/drafts";
import { readFlow } from "../catalogue/examine";
import { finder } from "../catalogue/parents";
import { layOut } from "../definition/layout";
import { loadSubflows } from "../definition/link";
import { name } from "../definition/primitives";
import { rowId } from "./short-list";
import { designerProcedure, router } from "./trpc";

export const businessTableRouter = router({
  /** The SQL that makes the tables for a published flow or a draft. Assent never runs it. */
  createSql: designerProcedure
    .input(
      z
        .strictObject({ flow: name.optional(), draft: rowId.optional() })
        .refine(({ flow, draft }) => !flow !== !draft, "Name either a published flow or a draft"),
    )
    .query(async ({ ctx: { unit, directory }, input }) => {
      const { tx, runtime } = unit;
      const flow = input.flow
        ? (await runtime.definitions.byName(tx, input.flow)).graph.flow
        : readFlow(unit, directory, { content: await contentOf(tx, await draftById(tx, Number(input.draft))) }).flow;
      const { businessSchema: schema = "business" } = runtime.config;
      const { fields } = layOut(flow, await loadSubflows(flow, finder(tx)));
      return { sql: createTableSql(schema, flow.businessTable?.table ?? flow.name, fields) };
    }),
});
