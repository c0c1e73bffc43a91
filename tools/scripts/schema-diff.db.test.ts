import { expect, test } from "vitest";
import { freshDatabase } from "../../tests/support/database";
import { readSchema, schemaDiff } from "./schema-diff";

test("the migrations make exactly what the Prisma schema describes", async () => {
  expect(await schemaDiff(await freshDatabase()), "run: npm run migration -- <name>").toBeUndefined();
});

test("a model without a migration is noticed", async () => {
  const files = [...readSchema(), { path: "extra.prisma", content: "model Forgotten {\n  id Int @id\n}\n" }];

  expect(await schemaDiff(await freshDatabase(), files)).toContain('CREATE TABLE "Forgotten"');
});
