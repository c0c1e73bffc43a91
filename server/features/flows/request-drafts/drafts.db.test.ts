import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { officeOf, people } from "../../../../tests/support/office";
import { jobHandlers } from "../../../host/features";
import { transact } from "../../../runtime/transaction/unit-of-work";
import { storeFile } from "../../files/store";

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
