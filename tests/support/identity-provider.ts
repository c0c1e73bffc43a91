import type { RequestListener } from "node:http";
import Provider from "oidc-provider";
import { type Listening, listenOnLoopback } from "../../examples/loopback";

export const oidcClient = { clientId: "assent", clientSecret: "a secret of the provider's" };

/**
 * A real OpenID Connect provider on loopback. Whoever `claims` gives is signed in there, and has consented.
 * It has no pages, since the library's own would load a font from the internet.
 */
export async function identityProvider(assentUrl: string, claims: () => object, port?: number): Promise<Listening> {
  let serve: RequestListener | undefined;
  const listening = await listenOnLoopback((request, response) => serve?.(request, response), port);
  const provider = new Provider(listening.url, {
    clients: [
      {
        client_id: oidcClient.clientId,
        client_secret: oidcClient.clientSecret,
        redirect_uris: [`${assentUrl}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...claims() }) }),
  });

  const standard = provider.callback();
  serve = async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return standard(request, response);
    const accountId = "someone";
    const grant = new provider.Grant({ accountId, clientId: oidcClient.clientId });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  };
  return listening;
}
