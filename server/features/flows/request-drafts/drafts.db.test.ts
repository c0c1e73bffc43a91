import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { officeOf, people } from "../../../../tests/support/office";
import { jobHandlers } from "../../../host/features";
import { transact } from "../../../runtime/transaction/unit-of-work";
import { storeFile } from "../../files/store";
import { forgetSpentDrafts } from "./drafts";

const clock = { ms: Date.now() };
const assent = await testAssent({ people, now: () => clock.ms });
const { db } = assent.runtime;
const { requestDraft, processInstance } = assent.as("ann");
const flow = await officeOf(assent).publish(
  "start > bob > end",
  {},
  {
    form: [
      { key: "price", type: "money", currency: "EUR", label: "Price", required: true },
      { key: "quotes", type: "attachments", label: "Quotes" },
    ],
  },
);
const gone = { reason: "REQUEST_DRAFT_NOT_FOUND" };

test("a draft keeps what is not valid yet, for its writer alone, and starts nothing", async () => {
  await requestDraft.save({ id: "a", flow, form: {} });
  await requestDraft.save({ id: "a", flow, form: { price: "12," }, copyTo: ["cat"] });
  await assent.as("admin").requestDraft.discard({ id: "a" });

  expect(await requestDraft.detail({ id: "a" })).toMatchObject({ flow, form: { price: "12," }, copyTo: ["cat"] });
  expect(await requestDraft.list()).toMatchObject([{ id: "a", flow }]);
  await expect(assent.as("admin").requestDraft.detail({ id: "a" })).rejects.toMatchObject(gone);
  expect([await db.processInstance.count(), await db.notice.count(), await db.job.count()]).toEqual([0, 0, 0]);
});

test("a draft outlives a refused start, and goes with one that succeeds", async () => {
  await requestDraft.save({ id: "b", flow, form: {} });
  await expect(processInstance.startAndExecute({ flow, draft: "b" })).rejects.toMatchObject({ reason: "INVALID_FORM" });
  await requestDraft.detail({ id: "b" });

  await processInstance.startAndExecute({ flow, form: { price: 1 }, draft: "b" });
  await expect(requestDraft.detail({ id: "b" })).rejects.toMatchObject(gone);
});

test("a draft's files outlast other uploads, and can be submitted", async () => {
  const upload = (name) => transact(assent.runtime, (unit) => storeFile(unit, "ann", name, new Uint8Array(3)));
  const form = { price: 1, quotes: [await upload("kept.pdf")] };
  const stray = await upload("stray.pdf");
  await requestDraft.save({ id: "c", flow, form });
  await assent.as("zed").requestDraft.save({ id: "c", flow, form: { quotes: [stray] } });

  clock.ms += 30 * 86_400_000;
  await transact(assent.runtime, (await jobHandlers.cleanUp()).save);
  expect(await db.attachment.findMany()).toMatchObject([{ name: "kept.pdf" }]);
  expect(await processInstance.startAndExecute({ flow, form, draft: "c" })).toMatchObject({ state: "running" });
});

test("drafts are limited in size and number, and are of flows that can be started", async () => {
  const save = (draft) => assent.as("dan").requestDraft.save({ id: "new", flow, form: {}, ...draft });
  await expect(save({ flow: "unknown" })).rejects.toMatchObject({ code: "NOT_FOUND" });
  await expect(save({ form: { price: "9".repeat(500_000) } })).rejects.toMatchObject({
    reason: "REQUEST_DRAFT_TOO_LARGE",
  });

  const row = { username: "dan", flow, content: "{}", savedAt: new Date() };
  await db.requestDraft.createMany({ data: Array.from({ length: 100 }, (_, id) => ({ ...row, id: `${id}` })) });
  await expect(save({})).rejects.toMatchObject({ reason: "TOO_MANY_DRAFTS" });
  await save({ id: "7" });
});

test("a draft is submitted once, however many tabs try, and no tab brings it back", async () => {
  const before = await db.processInstance.count();
  await requestDraft.save({ id: "saved", flow, form: { price: 1 }, revision: 0 });
  for (const draft of ["saved", "never-saved"]) {
    const submit = () => processInstance.startAndExecute({ flow, form: { price: 1 }, draft });
    const results = await Promise.allSettled([submit(), submit(), submit()]);
    const { id } = results.find(({ value }) => value).value;
    const submitted = { reason: "REQUEST_DRAFT_SUBMITTED", details: { request: id } };
    expect(results.flatMap(({ reason }) => reason ?? [])).toMatchObject([submitted, submitted]);

    await requestDraft.discard({ id: draft });
    await expect(requestDraft.save({ id: draft, flow, form: {}, revision: 1 })).rejects.toMatchObject(submitted);
    expect(await requestDraft.list()).not.toContainEqual(expect.objectContaining({ id: draft }));
  }
  expect(await db.processInstance.count()).toBe(before + 2);
});

test("an older tab neither overwrites nor submits a newer draft, but a retried save is no conflict", async () => {
  const save = (price, revision) => requestDraft.save({ id: "d", flow, form: { price }, revision });
  await save("1", 0);
  const { revision } = await save("2", 1);
  expect(revision).toBeGreaterThan(1);
  expect(await save("2", 1)).toMatchObject({ revision });

  const changed = { reason: "REQUEST_DRAFT_CHANGED", details: { revision } };
  await expect(save("3", 1)).rejects.toMatchObject(changed);
  const submission = { flow, form: { price: 1 }, draft: "d", draftRevision: 1 };
  await expect(processInstance.startAndExecute(submission)).rejects.toMatchObject(changed);
  expect(await requestDraft.detail({ id: "d" })).toMatchObject({ form: { price: "2" }, revision });
});

test("a draft is listed with those of its values that are valid", async () => {
  const cat = assent.as("cat").requestDraft;
  await cat.save({ id: "valid", flow, form: { price: "12" } });
  clock.ms += 1;
  await cat.save({ id: "invalid", flow, form: { price: "twelve", gone: 1 } });
  expect(await cat.list()).toMatchObject([{ summary: [] }, { summary: [{ field: { key: "price" }, value: "12.00" }] }]);
});

test("edits to a request are kept for one who can see it, unlisted, until it ends", async () => {
  const { id } = await processInstance.startAndExecute({ flow, form: { price: 1 } });
  const edits = { id: "edits", flow, request: id, form: { price: "2" } };
  const bob = assent.as("bob").requestDraft;
  const cleanUp = () => transact(assent.runtime, forgetSpentDrafts);
  await expect(assent.as("zed").requestDraft.save(edits)).rejects.toMatchObject({ reason: "REQUEST_NOT_FOUND" });
  await bob.save(edits);
  await cleanUp();
  expect(await bob.detail({ id: "edits" })).toMatchObject({ form: { price: "2" } });
  expect(await bob.list()).toEqual([]);

  await processInstance.withdraw({ id });
  await cleanUp();
  await expect(bob.detail({ id: "edits" })).rejects.toMatchObject(gone);
});
