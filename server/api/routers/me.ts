import { memberProcedure } from "./trpc";

export const me = memberProcedure.query(({ ctx }) => {
  const { username, name, access, departments } = ctx.me;
  const email = ctx.directory.person(username)?.email ?? null;
  return { username, name, email, access, departments, demo: ctx.runtime.demo, staging: ctx.runtime.staging };
});
