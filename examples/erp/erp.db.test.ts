import { afterAll, expect, test } from "vitest";
import { testAssent } from "../../tests/support/assent";
import { freshDatabase } from "../../tests/support/database";
import { startErp } from "./erp";
import purchase from "./purchase.json";

const databaseUrl = await freshDatabase();
const erp = await startErp({ databaseUrl });
afterAll(erp.close);

const person = (username, rest) => ({ username, name: username, ...rest });
const people = [
  ...["lee", "board1", "board2", "board3"].map((name) => person(name)),
  person("fay", { roles: ["finance"] }),
];
const assent = await testAssent({ databaseUrl, people });
const admin = assent.as("admin");
await admin.connection.save({ name: "erp", baseUrl: erp.url });
await admin.processDefine.deploy({ content: purchase });

/** Each purchase comes from a department of its own, and so has a whole budget. */
async function buy(department, amount) {
  await admin.directory.import({ users: [person("ann", { department, manager: "lee" })] });
  const form = { item: "Desks", amount, bankAccount: "DE-4711" };
  const { id } = await assent.as("ann").processInstance.startAndExecute({ flow: "purchase", form });
  const request = async () => {
    await assent.worker.runDue();
    return admin.processInstance.detail({ id });
  };
  return {
    id,
    async decide(username, submitType) {
      const task = (await request()).openTasks.find(({ actors }) => actors.includes(username));
      await assent.as(username).processTask.execute({ taskId: task.id, submitType, comment: "Decided" });
    },
    async outcome() {
      const { state } = await request();
      const { rows } = await assent.runtime.pool.query(
        `SELECT available, item FROM erp.budget JOIN erp.reservation r USING (department)
         LEFT JOIN erp.purchase_order ON reservation_id = r.id WHERE department = $1`,
        [department],
      );
      return { state, ...rows[0] };
    },
  };
}

test.each([
  ["small", "120.50", ["lee"], "999879.50"],
  ["large", 8_000, ["lee", "board1", "fay", "board3"], "992000.00"],
])("a %s purchase spends its budget once it is approved", async (department, amount, approvers, available) => {
  const { decide, outcome } = await buy(department, amount);
  for (const approver of approvers) await decide(approver, "AGREE");
  expect(await outcome()).toEqual({ state: "completed", available, item: "Desks" });
});

test("rejecting a purchase releases its reserved budget", async () => {
  const { decide, outcome } = await buy("rejected", 8_000);
  await decide("lee", "AGREE");
  expect(await outcome()).toEqual({ state: "running", available: "992000.00", item: null });

  await decide("fay", "REJECT");
  expect(await outcome()).toEqual({ state: "rejected", available: "1000000.00", item: null });
});

test("a purchase beyond the budget fails, and its starter can read why", async () => {
  const { id, outcome } = await buy("poor", 2_000_000);
  expect(await outcome()).toEqual({ state: "failed" });
  const [reserve] = await assent.as("ann").serviceCall.trace({ id });
  expect(reserve.message).toBe("The department's budget does not cover this.");
});
