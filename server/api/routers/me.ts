import { memberProcedure } from "./trpc";

export const me = memberProcedure.query(({ ctx }) => {
  const { username, name, access, departments } = ctx.me;
  const email = ctx.directory.person(username)?.email ?? null;
  const { demo, staging } = ctx.runtime;
  return { username, name, email, access, departments, calendarZone: ctx.directory.calendar.timeZone, demo, staging };
});
