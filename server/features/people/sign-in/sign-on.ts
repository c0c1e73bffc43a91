import { type Auth, type BetterAuthOptions, betterAuth } from "better-auth";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { fold } from "../../../core/engine/directory";
import type { Person } from "../../../db/generated/client";
import type { Runtime } from "../../../runtime/transaction/runtime";

/** An OpenID Connect provider, at which Assent is registered as a confidential client. */
export interface SignOn {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What the button calls it. */
  name?: string;
  /** Assent's own address, to which the provider sends people back. */
  address: string;
}

const providerId = "oidc";
const errorPage = "/sign-in";

/**
 * These paths skip the cross-site check, since the provider, and perhaps a company's portal, link to them. A cookie
 * ties the callback to the browser that started the sign-in.
 */
export const signOnPaths = {
  about: "/api/auth/sign-on",
  start: "/api/auth/sign-on/start",
  callback: `/api/auth/callback/${providerId}`,
};

/**
 * Serves single sign-on. It has a library instance of its own, made on first use: an instance waits for the
 * provider before it does anything, and a provider that is down must not stop passwords and sessions.
 */
export function signOnHandler(
  runtime: Runtime,
  shared: BetterAuthOptions,
  signOn: SignOn,
): (request: Request) => Promise<Response> {
  let library: Auth | undefined;

  return async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === signOnPaths.about) return Response.json({ name: signOn.name ?? null });
    library ??= betterAuth(optionsFor(runtime, shared, signOn));
    if (pathname === signOnPaths.callback) return library.handler(request);

    const callbackURL = ownUrl(searchParams.get("next") ?? "/", signOn.address);
    const body = { provider: providerId, callbackURL, errorCallbackURL: errorPage };
    const { ok, headers } = await library.api.signInSocial({ body, asResponse: true });
    return new Response(null, { status: 302, headers: ok ? headers : { location: `${errorPage}?error=unreachable` } });
  };
}

/**
 * At every sign-in, a person is found by the address that the provider has verified, and by nothing else. So the
 * directory alone says who someone is, and no stored link outlives a change to it.
 */
function optionsFor({ db }: Runtime, shared: BetterAuthOptions, signOn: SignOn): BetterAuthOptions {
  const { issuer, clientId, clientSecret, address } = signOn;
  const personAt = (email?: string | null): Promise<Person | null> =>
    db.person.findFirst({ where: { email: fold(email ?? "") } });
  const provider = genericOAuth({
    config: [
      {
        providerId,
        discoveryUrl: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
        clientId,
        clientSecret,
        authentication: "basic",
        scopes: ["openid", "email"],
        requireIdTokenVerification: true,
        disableSignUp: true,
        accountSubject: async ({ profile }) => (await personAt(profile.email))?.id ?? "nobody",
      },
    ],
  });

  return {
    ...shared,
    baseURL: address,
    plugins: [provider],
    onAPIError: { errorURL: errorPage },
    user: {
      ...shared.user,
      async validateUserInfo({ user }) {
        if (user.emailVerified !== true) return { error: "account_not_linked" };
        const person = await personAt(user.email);
        return person?.active && person.id === user.id ? undefined : { error: "signup_disabled" };
      },
    },
    account: {
      storeStateStrategy: "cookie",
      updateAccountOnSignIn: false,
      // Addresses in the directory need no verification, since only administrators write them.
      accountLinking: { requireLocalEmailVerified: false },
    },
    databaseHooks: {
      // Assent has no use for the provider's tokens, so it keeps none.
      account: { create: { before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }) } },
    },
  };
}

/** Resolves `path` within Assent's own origin, so that a sign-in link cannot redirect to another site. */
function ownUrl(path: string, address: string): string {
  const url = URL.canParse(path, address) ? new URL(path, address) : undefined;
  return url?.origin === new URL(address).origin ? url.href : address;
}
