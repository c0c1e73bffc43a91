import { z } from "zod";
import { choicesFor } from "../../features/requests/lists/choices";
import { listName } from "../../features/requests/lists/filter";
import { memberProcedure, router } from "./trpc";

export const listRouter = router({
  choices: memberProcedure
    .input(z.strictObject({ list: listName }))
    .query(({ ctx, input }) => choicesFor(ctx, input.list)),
});
