import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { referenceFile, referencePage } from "./page";

test("docs/reference.md says what the router does", async () => {
  expect(readFileSync(referenceFile, "utf8"), 'Run "npm run reference"').toBe(await referencePage());
}, 180_000);
