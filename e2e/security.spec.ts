import { expect } from "@playwright/test";
import { test } from "./fixtures";

// Its page is not from `visit`, which fails on the very breaches that this brings about.
test("markup that reached a screen could run no script, and each page has a nonce of its own", async ({
  assent,
  page,
}) => {
  const policyAt = async (path) => (await page.goto(assent.url + path)).headers()["content-security-policy"];
  const policies = [await policyAt("/sign-in"), await policyAt("/no-such-page")];
  await page.getByRole("link").waitFor();

  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", ({ violatedDirective }) => resolve(violatedDirective));
        Object.assign(window, { run: resolve });
        document.body.insertAdjacentHTML("beforeend", `<img src="/none.png" onerror="run('nothing')">`);
      }),
  );

  expect(blocked).toBe("script-src-attr");
  expect(policies[0]).toMatch(/script-src 'nonce-[\w+/=]{24}' 'strict-dynamic';/);
  expect(policies[0]).not.toBe(policies[1]);
});
