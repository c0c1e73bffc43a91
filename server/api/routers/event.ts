import { feedSchema, readFeed } from "../../features/messaging/webhooks/feed";
import { memberProcedure, router } from "./trpc";

export const eventRouter = router({
  feed: memberProcedure.input(feedSchema.prefault({})).query(({ ctx, input }) => readFeed(ctx, input)),
});
