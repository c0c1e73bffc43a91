import { afterAll, expect, test } from "vitest";
import { listenOnLoopback } from "../../../../examples/loopback";
import { testAssent } from "../../../../tests/support/assent";
import { identityProvider, oidcClient } from "../../../../tests/support/identity-provider";
import { routes } from "../../../api/http/routes";
import { readSettings, signOnOf } from "../../../host/process/settings";
import { freePort } from "../../../machine/free-port";

const people = ["ann", "bob", "cat", "dan", "eve"].map((name) => ({
  username: name,
  name,
  email: `${name}@example.com`,
}));
let claims = {};

async function site(providerPort) {
  const port = await freePort();
  const address = `http://127.0.0.1:${port}`;
  const signOn = { ...oidcClient, issuer: `http://127.0.0.1:${providerPort}`, name: "Company login", address };
  const assent = await testAssent({ people, signOn });
  const { close } = await listenOnLoopback(
    routes({ ...assent, screens: async (_, response) => void response.end() }),
    port,
  );
  const openProvider = () => identityProvider(address, () => claims, providerPort);
  return { assent, address, close, openProvider };
}

const { assent, address, close, openProvider } = await site(await freePort());
const provider = await openProvider();
afterAll(() => Promise.all([close(), provider.close()]));
const { directory } = assent.as("admin");

/** Follows redirects with cookies, as a browser does, up to an address that includes `stopAt`. */
function browser(origin = address) {
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  return {
    async go(path, stopAt) {
      let url = new URL(path, origin);
      while (!url.href.includes(stopAt)) {
        expect(url.hostname).toBe("127.0.0.1");
        const site = url.pathname.includes("callback") ? "cross-site" : "same-origin";
        const { headers } = await fetch(url, {
          redirect: "manual",
          headers: { cookie: cookie(), "sec-fetch-site": site },
        });
        for (const line of headers.getSetCookie()) jar.set(...line.match(/^(.*?)=([^;]*)/).slice(1));
        if (!headers.has("location")) break;
        url = new URL(headers.get("location"), url);
      }
      return url;
    },
    async me() {
      const response = await fetch(`${origin}/api/trpc/me`, { headers: { cookie: cookie() } });
      return (await response.json()).result?.data.username;
    },
  };
}

async function signOnAs(email, { verified = true, next = "/", origin } = {}) {
  claims = { email, email_verified: verified };
  const { go, me } = browser(origin);
  const landing = await go(`/api/auth/sign-on/start?${new URLSearchParams({ next })}`);
  return { username: await me(), path: landing.pathname, error: landing.searchParams.get("error") };
}

test("a verified address signs its person in, time and again, and no token is kept", async () => {
  expect(await (await fetch(`${address}/api/auth/sign-on`)).json()).toEqual({ name: "Company login" });

  for (const email of ["Ann@Example.com", "ann@example.com"]) {
    expect(await signOnAs(email, { next: "/requests/7" })).toEqual({
      username: "ann",
      path: "/requests/7",
      error: null,
    });
  }
  expect(await assent.runtime.db.account.findMany()).toMatchObject([{ accessToken: null, idToken: null }]);
});

test.each([false, "false", null])("an address whose email_verified is %j joins no account", async (verified) => {
  expect(await signOnAs("bob@example.com", { verified })).toEqual({ path: "/sign-in", error: "account_not_linked" });
  expect(await assent.runtime.db.account.count({ where: { person: { username: "bob" } } })).toBe(0);
});

test("having signed on before excuses neither an unverified address nor a deactivation", async () => {
  expect((await signOnAs("cat@example.com")).username).toBe("cat");
  expect(await signOnAs("cat@example.com", { verified: false })).toEqual({
    path: "/sign-in",
    error: "account_not_linked",
  });

  await directory.deactivate({ username: "cat" });

  expect(await signOnAs("cat@example.com")).toEqual({ path: "/sign-in", error: "signup_disabled" });
  expect(await assent.runtime.db.session.count({ where: { person: { username: "cat" } } })).toBe(0);
});

test("a stranger is not let in, and not added", async () => {
  expect(await signOnAs("stranger@example.com")).toEqual({ path: "/sign-in", error: "signup_disabled" });
  expect(await signOnAs(undefined)).toEqual({ path: "/sign-in", error: "email_not_found" });
  expect(await assent.runtime.db.person.count()).toBe(people.length + 1);
});

test("an address that the directory gives to someone else signs in as them", async () => {
  await signOnAs("dan@example.com");
  await directory.import({
    users: [
      { username: "dan", email: null },
      { username: "eve", email: "dan@example.com" },
    ],
  });

  expect((await signOnAs("dan@example.com")).username).toBe("eve");
});

test("the way back works only in the browser that set out, and leads to no other site", async () => {
  claims = { email: "ann@example.com", email_verified: true };
  const wayBack = await browser().go("/api/auth/sign-on/start", "/callback/oidc?");
  const other = browser();

  expect((await other.go(wayBack)).search).toBe("?error=state_mismatch");
  expect(await other.me()).toBeUndefined();
  expect(await signOnAs("ann@example.com", { next: `${provider.url}/away` })).toMatchObject({
    username: "ann",
    path: "/",
  });
});

test("a provider that is down at first is found once it is up", async () => {
  const late = await site(await freePort());
  const origin = late.address;
  expect(await signOnAs("ann@example.com", { origin })).toEqual({ path: "/sign-in", error: "unreachable" });

  const opened = await late.openProvider();

  expect((await signOnAs("ann@example.com", { origin })).username).toBe("ann");
  await Promise.all([late.close(), opened.close()]);
});

test("the settings come all together or not at all", () => {
  expect(signOnOf(readSettings({}))).toBeUndefined();
  expect(() => signOnOf(readSettings({ ASSENT_OIDC_ISSUER: provider.url }))).toThrow("ASSENT_OIDC_CLIENT_ID");
});
