import { countsOf } from "../../features/messaging/live/counts";
import { subscriptionsOf } from "../../features/messaging/live/subscriptions";
import { memberProcedure, router, watchProcedure } from "./trpc";

export const liveRouter = router({
  changes: watchProcedure.subscription(({ ctx: { runtime, identity, me, authenticate }, signal }) =>
    subscriptionsOf(runtime).watch({ username: me.username, session: identity?.session, authenticate }, signal),
  ),

  counts: memberProcedure.query(({ ctx }) => countsOf(ctx)),
});
