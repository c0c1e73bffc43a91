import { countsOf } from "../../features/messaging/live/counts";
import { hubOf } from "../../features/messaging/live/hub";
import { memberProcedure, router, watchProcedure } from "./trpc";

export const liveRouter = router({
  changes: watchProcedure.subscription(({ ctx: { runtime, identity, me, authenticate }, signal }) =>
    hubOf(runtime).watch({ username: me.username, session: identity?.session, authenticate }, signal),
  ),

  counts: memberProcedure.query(({ ctx }) => countsOf(ctx)),
});
