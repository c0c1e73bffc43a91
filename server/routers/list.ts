import { z } from "zod";
import { choicesFor } from "../lists/choices";
import { listName } from "../lists/filter";
import { memberProcedure, router } from "./trpc";

export const listRouter = router({
  choices: memberProcedure
    .input(z.strictObject({ list: listName }))
    .query(({ ctx, input }) => choicesFor(ctx, input.list)),
});
