import type { GenericEndpointContext } from "better-auth";
import { setSessionCookie } from "better-auth/cookies";
import type { Person } from "../../../db/generated/client";

/** Opens a session for `person`, and gives the reply that goes with its cookie. */
export async function signIn(ctx: GenericEndpointContext, person: Person): Promise<{ username: string }> {
  const session = await ctx.context.internalAdapter.createSession(person.id);
  await setSessionCookie(ctx, { session, user: { ...person, email: person.email ?? "" } });
  return { username: person.username };
}
