import { z } from "zod";
import { readableBy } from "../engine";
import { readRequest } from "../runtime/access";
import { requestId } from "../runtime/ids";
import { reportSchema, takeReport } from "../services/report";
import { traceOf } from "../services/trace";
import { memberProcedure, publicProcedure, router } from "./trpc";

export const serviceCallRouter = router({
  trace: memberProcedure.input(z.strictObject({ id: requestId })).query(async ({ ctx, input }) => {
    const { request, viewer } = await readRequest(ctx.unit, input.id, ctx.me);
    const { graph } = request.definition;
    return traceOf(ctx.unit, request.id, graph, readableBy(graph, request.state, viewer));
  }),

  /** The token is the credential, and is good for one visit only. */
  report: publicProcedure.input(reportSchema).mutation(({ ctx, input }) => takeReport(ctx.unit, input)),
});
