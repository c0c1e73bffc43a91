import { readFileSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { testAssent } from "../../tests/support/assent";
import { officeOf, people } from "../../tests/support/office";
import config from "./assent.config";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const seen = vi.fn();
let now = Date.now();
const onEnd = { ...config.onEnd, seen };
const assent = await testAssent({ people, config: { ...config, onEnd }, now: () => now });
const { db } = assent.runtime;
const { publish, start, decide } = officeOf(assent);
const [ann, admin] = [assent.as("ann").processInstance, assent.as("admin").processInstance];
const reason = "A test";

for (const statement of read("tables.sql").trim().split("\n")) await db.$executeRawUnsafe(statement);
const flow = await publish(
  "start > bob > cat > end",
  { bob: { interceptors: { after: ["budget"] } } },
  { form: [{ key: "amount", label: "Amount", type: "money", currency: "USD" }], cancelWithinDays: 7 },
);
const remaining = async () => (await db.$queryRaw`SELECT remaining::int FROM budget`)[0].remaining;
const charged = async () => decide("bob", await start(flow, { amount: 30 }));

beforeEach(async () => {
  seen.mockReset();
  await db.$executeRaw`INSERT INTO budget VALUES ('ann', 100) ON CONFLICT (owner) DO UPDATE SET remaining = 100`;
});

test("the manual shows this very configuration", () => {
  expect(read("../../docs/extending.md")).toContain(read("assent.config.ts"));
});

test.each([
  ["completed", 70, (request) => decide("cat", request)],
  ["rejected", 100, (request) => decide("cat", request, { submitType: "REJECT" })],
  ["withdrawn", 100, ({ id }) => ann.withdraw({ id })],
  ["terminated", 100, ({ id }) => admin.terminate({ id, reason })],
  ["removed", 100, ({ id }) => admin.remove({ id, reason, cascade: true })],
])("a request that is %s leaves %i", async (outcome, left, end) => {
  const request = await charged();
  expect(await remaining()).toBe(70);
  await end(request);
  expect([await remaining(), seen.mock.calls.map(([context]) => context.outcome)]).toEqual([left, [outcome]]);
});

test("a granted cancellation refunds, and removing the request then refunds nothing more", async () => {
  const { id } = await decide("cat", await charged());
  await decide("cat", await decide("bob", await ann.requestCancellation({ id })));
  expect(await remaining()).toBe(100);
  await admin.remove({ id, reason });
  expect(await remaining()).toBe(100);
});

test("a request that passes the node again is charged once, for its latest amount", async () => {
  const returned = await decide("cat", await charged(), { submitType: "ROLLBACK_TO_OPERATOR" });
  const request = await decide("bob", await decide("ann", returned, { submitType: "RE_APPLY", form: { amount: 40 } }));
  expect(await remaining()).toBe(60);
  await ann.withdraw({ id: request.id });
  expect(await remaining()).toBe(100);
});

test("a hook that refuses voids the ending, with what the hooks before it wrote", async () => {
  const { id } = await charged();
  seen.mockImplementation(({ refuse }) => refuse("The books are closed."));
  await expect(ann.withdraw({ id })).rejects.toMatchObject({ reason: "REFUSED_BY_RULE" });
  expect([await remaining(), (await ann.detail({ id })).state]).toEqual([70, "running"]);
});

test("a deadline's rejection refunds too, with no actor", async () => {
  const deadline = { due: { after: "1h", clock: "elapsed" }, action: "reject" };
  const form = [{ key: "amount", label: "Amount", type: "money", currency: "USD" }];
  const timed = await publish(
    "start > bob > end",
    { bob: { deadline, interceptors: { before: ["budget"] } } },
    { form },
  );
  now -= 7_200_000;
  await start(timed, { amount: 30 });
  now = Date.now();
  await assent.worker.runDue();
  expect(await remaining()).toBe(100);
  expect(seen.mock.calls).toMatchObject([[{ outcome: "rejected", actor: undefined }]]);
});
