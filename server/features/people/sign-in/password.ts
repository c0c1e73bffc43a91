import type { BetterAuthPlugin, GenericEndpointContext } from "better-auth";
import { APIError, createAuthEndpoint, getIP, sessionMiddleware } from "better-auth/api";
import { z } from "zod";
import { fold } from "../../../core/engine/directory";
import type { Tx } from "../../../db/client/database";
import type { Person } from "../../../db/generated/client";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { transact } from "../../../runtime/transaction/unit-of-work";
import { username } from "../directory/changes";
import { signIn } from "./session";
import { forgetTries, throttled } from "./throttle";

export const password = z.string().max(128);
const shortestPassword = 10;
const providerId = "credential";

/** Sign-in by username or email. The library's own routes need everyone to have an email address. */
export function passwordPlugin(runtime: Runtime): BetterAuthPlugin {
  const { db } = runtime;

  /** An unknown name is counted and hashed like a known one, so that neither reply nor delay tells them apart. */
  function verify(
    ctx: GenericEndpointContext,
    account: string,
    person: Person | null,
    tried: string,
  ): Promise<boolean> {
    // An IPv6 address counts by its /64, since one machine has all of those.
    const address = getIP(new Headers(ctx.headers), ctx.context.options) ?? "";
    return throttled(db, { account, address, now: runtime.now() }, async () => {
      const hash = person?.active && (await ctx.context.internalAdapter.findCredentialAccount(person.id))?.password;
      if (hash) return ctx.context.password.verify({ hash, password: tried });
      await ctx.context.password.hash(tried);
      return false;
    });
  }

  return {
    id: "password",
    endpoints: {
      signInPassword: createAuthEndpoint(
        "/sign-in/password",
        { method: "POST", body: z.object({ login: username, password }) },
        async (ctx) => {
          const login = fold(ctx.body.login);
          const person =
            (await db.person.findUnique({ where: { handle: login } })) ??
            (await db.person.findUnique({ where: { email: login } }));
          if (!(await verify(ctx, person?.handle ?? login, person, ctx.body.password)) || !person) {
            throw APIError.from("UNAUTHORIZED", { code: "WRONG_PASSWORD", message: "Wrong username or password." });
          }
          return signIn(ctx, person);
        },
      ),

      changePassword: createAuthEndpoint(
        "/change-password",
        {
          method: "POST",
          use: [sessionMiddleware],
          body: z.object({ currentPassword: password, newPassword: password }),
        },
        async (ctx) => {
          const person = await db.person.findUniqueOrThrow({ where: { id: ctx.context.session.user.id } });
          if (!(await verify(ctx, person.handle, person, ctx.body.currentPassword))) {
            throw APIError.from("BAD_REQUEST", { code: "INVALID_PASSWORD", message: "The current password is wrong." });
          }
          const hash = await hashNewPassword(ctx, ctx.body.newPassword);
          await transact(runtime, ({ tx }) => setPassword(tx, person, hash));
          return signIn(ctx, person);
        },
      ),
    },
  };
}

export function hashNewPassword(ctx: GenericEndpointContext, chosen: string): Promise<string> {
  if (chosen.length < shortestPassword) {
    const message = `A password has at least ${shortestPassword} characters.`;
    throw APIError.from("BAD_REQUEST", { code: "PASSWORD_TOO_SHORT", message });
  }
  return ctx.context.password.hash(chosen);
}

export async function forgetPassword(tx: Tx, username: string): Promise<void> {
  await tx.account.deleteMany({ where: { providerId, person: { username } } });
}

/** Also ends the person's sessions: whoever knew the old password is out. */
export async function setPassword(tx: Tx, person: Person, hash: string): Promise<void> {
  const account = { providerId, accountId: person.id };
  await tx.account.upsert({
    where: { providerId_accountId: account },
    create: { ...account, userId: person.id, password: hash },
    update: { password: hash },
  });
  await tx.session.deleteMany({ where: { userId: person.id } });
  await forgetTries(tx, person.handle);
}
