import { z } from "zod";
import { markRead, noticeList } from "../notices/list";
import { reading } from "../personal/preferences";
import { byPlace } from "../views/paging";
import { memberProcedure, router } from "./trpc";

export const noticeRouter = router({
  list: memberProcedure
    .input(z.strictObject({ ...byPlace, ...reading }).prefault({}))
    .query(({ ctx, input }) => noticeList(ctx, input)),

  markAllRead: memberProcedure.mutation(({ ctx }) => markRead(ctx)),
});
