import { countsOf } from "../live/counts";
import { memberProcedure, router, watchProcedure } from "./trpc";

export const liveRouter = router({
  changes: watchProcedure.subscription(({ ctx: { runtime, identity, me, authenticate }, signal }) =>
    runtime.hub.watch({ username: me.username, session: identity?.session, authenticate }, signal),
  ),

  counts: memberProcedure.query(({ ctx }) => countsOf(ctx)),
});
