import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshDatabase } from "../../../tests/support/database";
import { scratchFolder } from "../../../tests/support/scratch";
import { agreedSecret } from "./secret";

test("the secret is made once, for its owner's eyes only", async () => {
  const [url, settings] = [await freshDatabase(), { ASSENT_DATA_DIR: scratchFolder() }];

  const secret = await agreedSecret(settings, url);

  expect(secret).toMatch(/^[\w-]{43}$/);
  expect(await agreedSecret(settings, url)).toBe(secret);
  expect(statSync(join(settings.ASSENT_DATA_DIR, "secret")).mode & 0o777).toBe(0o600);
});

test("a process on another machine joins only with the same secret", async () => {
  const url = await freshDatabase();
  const secret = await agreedSecret({ ASSENT_DATA_DIR: scratchFolder() }, url);
  const elsewhere = { ASSENT_DATA_DIR: scratchFolder() };

  await expect(agreedSecret(elsewhere, url)).rejects.toThrow("set up with another secret: set ASSENT_SECRET");
  expect(await agreedSecret({ ...elsewhere, ASSENT_SECRET: secret }, url)).toBe(secret);
});

test("processes that share the administrator's key need no other setting, until that key is replaced", async () => {
  const url = await freshDatabase();
  const machine = (key) => ({ ASSENT_DATA_DIR: scratchFolder(), ASSENT_ADMIN_KEY: key.repeat(32) });
  const first = machine("a");
  const secret = await agreedSecret(first, url);

  expect(await agreedSecret(machine("a"), url)).toBe(secret);
  await expect(agreedSecret(machine("b"), url)).rejects.toThrow("another secret");

  await agreedSecret({ ...first, ASSENT_ADMIN_KEY: "b".repeat(32) }, url);
  expect(await agreedSecret(machine("b"), url)).toBe(secret);
  await expect(agreedSecret(machine("a"), url)).rejects.toThrow("another secret");
});
