import { z } from "zod";
import { name } from "../../core/definition/primitives";
import { numberings, setNext } from "../../features/requests/numbers";
import { adminProcedure, router } from "./trpc";

export const numberingRouter = router({
  /** The flows that number their own requests, each with its next number. */
  list: adminProcedure.query(({ ctx }) => numberings(ctx)),

  /** Sets the count of a flow's next number: after a restore, or to go on from another system. */
  setNext: adminProcedure
    .input(z.strictObject({ flow: name, next: z.int().min(1).max(999_999_999_999) }))
    .mutation(({ ctx, input }) => setNext(ctx, input.flow, input.next)),
});
