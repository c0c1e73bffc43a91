import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { draw } from "../../../tests/support/jeeflow/draw";
import { Journey } from "../../../tests/support/jeeflow/journey";

let clock = Date.parse("2027-01-04T09:00:00Z");
const calledBack = [];
const assent = await testAssent({
  now: () => clock,
  people: ["ann", "a", "b", "c", "d", "e"].map((username) => ({ username, name: username, department: "Sales" })),
  config: {
    businessSchema: "business",
    handlers: { double: ({ input }) => ({ total: input.amount * 2 }) },
    interceptors: { tell: { run: ({ node }) => calledBack.push(node) } },
  },
});

async function start(content, form = {}, more = {}) {
  const { name } = await assent.as("admin").processDefine.deploy({ content });
  return Journey.start(assent, { flow: name, form, ...more });
}

test("a request with several ends completes once every path has ended", async () => {
  const journey = await start(draw(["start apply a b end", "a c end2"]));

  expect(await journey.agree("a", "b")).toBe("c:c");
  expect(await journey.agree("c")).toBe("completed");
});

test("nested branches that meet with no join run that step once, after all of them", async () => {
  const journey = await start(draw(["start apply a b e end", "a c e", "apply d e"]));

  expect(await journey.agree("d", "a", "b")).toBe("c:c");
  expect(await journey.agree("c")).toBe("e:e");
  expect(await journey.agree("e")).toBe("completed");
});

test("a flow that branches on a veto follows its edge back to the applicant, and forgets the veto", async () => {
  const board = { assignee: "a,b", performType: "ALL", countersignCompletionCondition: "ONE_VOTE_VETO" };
  const paths = ["start apply board decision end", "decision apply if #countersignDisagreeFlag == 1"];
  const journey = await start(draw(paths, { board }));

  expect(await journey.act("a", "COUNTERSIGN_DISAGREE")).toBe("apply:ann");
  await journey.act("ann", "RE_APPLY");
  expect(await journey.agree("a", "b")).toBe("completed");
});

test("a decision reads a handler's result and the applicant's department", async () => {
  const paths = ["start apply custom decision b end", "decision a if r.total > 10 and u_deptName == 'Sales'", "a end"];
  const flow = draw(paths, { custom: { clazz: "double", args: "amount", val: "r" } });

  expect((await start(flow, { amount: 6 })).now).toBe("a:a");
  expect((await start(flow, { amount: 5 })).now).toBe("b:b");
});

test("an unregistered custom handler can be published, and is an incident", async () => {
  const journey = await start(draw(["start apply custom end"], { custom: { clazz: "acme.Missing" } }));

  expect(journey.now).toBe("custom!UNKNOWN_HANDLER");
});

test("a host's assignment handler is offered for mapping, and then needs no code", async () => {
  const content = draw(["start apply boss end"], { boss: { assignee: "", assignmentHandler: "acme.Boss" } });
  const { processDefine } = assent.as("admin");

  expect((await processDefine.inspect({ content })).unknownNames).toEqual([{ name: "acme.Boss", nodes: ["boss"] }]);
  const { name } = await processDefine.deploy({ content, mapping: { "acme.Boss": { person: "e" } } });
  expect((await Journey.start(assent, { flow: name })).now).toBe("boss:e");
});

test("the persist interceptor archives the form", async () => {
  const { pool } = assent.runtime;
  await pool.query(`
    CREATE SCHEMA business;
    CREATE TABLE business.biz_leave (process_instance_id bigint PRIMARY KEY, apply_user_id text, leave_type text)`);
  const top = {
    postInterceptors: "com.mldong.jeeflow.persist.interceptor.PersistPostInterceptor",
    relTableName: "biz_leave",
    __schema__: { columns: [{ fieldName: "leaveType" }] },
  };

  const journey = await start(draw(["start apply a end"], {}, top), { f_leaveType: "sick" });
  await journey.agree("a");

  const { rows } = await pool.query("SELECT apply_user_id, leave_type FROM business.biz_leave");
  expect(rows).toEqual([{ apply_user_id: "ann", leave_type: "sick" }]);
});

test("a task for nobody takes the pick of the step before", async () => {
  const journey = await start(draw(["start apply a open end"], { open: { assignee: "" } }));

  await expect(journey.act("a")).rejects.toMatchObject({ reason: "INVALID_PICK" });
  expect(await journey.act("a", "AGREE", { picks: { open: ["c"] } })).toBe("open:c");
});

test("autoExecute passes a step at its deadline, and the callback runs if it is registered", async () => {
  const a = { expireTime: "30m", autoExecute: "Y", callback: "tell" };
  const { request } = await start(draw(["start apply a b end"], { a, b: { callback: "acme.Missing" } }));

  clock += 30 * 60_000;
  await assent.worker.runDue(clock);

  const { openTasks } = await assent.as("ann").processInstance.detail({ id: request.id });
  expect(openTasks).toMatchObject([{ node: "b" }]);
  expect(calledBack).toEqual(["a"]);
});
