import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { staff } from "../../../tests/support/company";

const assent = await testAssent({ people: staff("ann bo") });
const admin = assent.as("admin");

test("an action is logged with its actor, subject and reason, newest first", async () => {
  await admin.directory.savePerson({ username: "ANN", access: "designer" });
  await admin.directory.deactivate({ username: "ann", successor: "bo", reason: "Retired" });

  const first = await admin.audit.page({ subject: "person:ann", limit: 1 });
  expect(first).toMatchObject({
    total: 2,
    items: [{ actor: "admin", action: "directory.deactivate", reason: "Retired", details: { successor: "bo" } }],
  });
  expect(await admin.audit.page({ subject: "person:ann", cursor: first.nextCursor })).toMatchObject({
    items: [{ action: "directory.savePerson", details: { access: "designer" } }],
    nextCursor: null,
  });
});

test("an action that is rolled back leaves no entry", async () => {
  const failed = assent.transaction(async ({ as }) => {
    await as("admin").directory.deactivate({ username: "bo" });
    throw new Error("undone");
  });
  await expect(failed).rejects.toThrow("undone");
  expect((await admin.audit.page({ subject: "person:bo" })).items).toEqual([]);
});

test("only administrators read the log", async () => {
  await expect(assent.as("bo").audit.page()).rejects.toMatchObject({ reason: "ACCESS_DENIED" });
});
