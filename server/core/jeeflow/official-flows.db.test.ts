import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { Journey } from "../../../tests/support/jeeflow/journey";
import type { Assent } from "../../host/assent";

const folder = join(import.meta.dirname, "../../../../shared/flows/jeeflow");
const present = existsSync(folder);
if (!present) console.warn(`jeeflow's official flows are not in ${folder}, so their tests are skipped.`);

const leave = { f_reason: "Rest", f_days: 2, leaveType: "sick", startDate: "2027-03-01", endDate: "2027-03-02" };

/** Each route gives the open tasks before each approval. The first of them is the one that is decided. */
const routes = [
  ["01-simple", {}, "task1:leader"],
  ["02-multi-task", {}, "task1:leader", "task2:manager", "task3:boss"],
  ["03-decision-expr", { amount: 1001 }, "task1:leader", "task2:manager"],
  ["03-decision-expr", { f_amount: "1000" }, "task1:leader", "task3:director"],
  ["04-fork-join", {}, "taskA:userA taskB:userB", "taskB:userB"],
  ["05-countersign-parallel", {}, "task1:userA task1:userB task1:userC", "task1:userB task1:userC", "task1:userC"],
  ["06-countersign-sequential", {}, "task1:userA", "task1:userB"],
  ["06-countersign-sequential-expire", {}, "task1:userA", "task1:userB"],
  ["08-countersign-sequential-approve", {}, "task1:userA", "task1:userB", "approve:leader"],
  ["09-with-reject", {}, "task1:leader", "task2:manager"],
  ["10-mixed-mode", { finalAmount: 5001 }, "task2:checker task3:reviewer", "task3:reviewer", "task4:boss"],
  ["10-mixed-mode", { finalAmount: 5000 }, "task2:checker task3:reviewer", "task3:reviewer"],
  ["11-assignee-vars", { deptLeader: "boss" }, "task1:boss", "task2:userA task2:userB"],
  ["11-assignment-handler", { f_task1: "userA" }, "task1:userA", "task2:ann", "task3:director", "task4:checker"],
  ["12-candidate-page", {}, "review:leader"],
  ["13-countersign-one-vote-veto", {}, "task1:userA task1:userB task1:userC", "task1:userB task1:userC", "task1:userC"],
  ["14-return-to-source", {}, "taskA:userA", "taskB:userB"],
  ["15-return-to-source-fork", {}, "taskA:userA taskB:userB", "taskB:userB", "taskC:userC"],
  ["16-return-to-source-decision", { amount: 2000, level: 2 }, "taskHigh:userH", "taskX:userX"],
  ["16-return-to-source-decision", { amount: 2000, level: 1 }, "taskHigh:userH", "taskY:userY"],
  ["16-return-to-source-decision", { amount: 10, level: 1 }, "taskLow:userL"],
  [
    "18-return-to-source-nested",
    {},
    ...["taskA:userA taskB:userB", "taskB:userB taskX:userX taskY:userY", "taskX:userX taskY:userY"],
    ...["taskY:userY", "taskA2:userA", "taskC:userC"],
  ],
  ["19-add-sign-after", {}, "review:userA", "final:userF"],
  ["20-subprocess-parent", {}, "childNode/childReview:leader", "parentAfter:manager"],
  ["21-subprocess-child", {}, "childReview:leader"],
  ["showcase-leave", leave, "leader:leader", "manager:manager"],
].map(([file, form, ...stages]) => ({ file, form, stages }));

describe.skipIf(!present)("jeeflow's official flows", () => {
  const handled = [];
  let clock = Date.parse("2027-01-02T22:00:00Z");
  let assent: Assent;

  const read = (file) => readFileSync(join(folder, `${file}.json`), "utf8");

  function deploy(file) {
    const mapping = file === "11-assignee-vars" ? { deptLeader: { field: "deptLeader" } } : undefined;
    return assent.as("admin").processDefine.deploy({ content: read(file), mapping });
  }

  async function start(file, form = {}, more = {}) {
    const { name } = await deploy(file);
    return Journey.start(assent, { flow: name, form, ...more });
  }

  const detail = (person, { request }) => assent.as(person).processInstance.detail({ id: request.id });

  beforeAll(async () => {
    const names = ["ann", "leader", "manager", "boss", "director", "checker", "reviewer", "copied"];
    const roles = { checker: ["task4"], reviewer: ["finance"] };
    assent = await testAssent({
      now: () => clock,
      people: [...names, ...[..."ABCDFHLXY"].map((letter) => `user${letter}`)].map((username) => ({
        username,
        name: username,
        department: "Sales",
        roles: roles[username],
      })),
      config: { handlers: { "com.mldong.jeeflow.test.TestCustomHandler": ({ input }) => handled.push(input) } },
    });
    await assent.as("admin").directory.saveDepartment({ name: "Sales", heads: ["director"] });
    await deploy("21-subprocess-child");
  });

  test("every one of the 24 has a test", () => {
    const files = readdirSync(folder).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
    const tested = new Set([...routes.map(({ file }) => file), "07-countersign-ratio", "08-custom-node"]);

    expect(files).toHaveLength(24);
    expect(files.toSorted()).toEqual([...tested].sort());
  });

  test.each(routes)("$file with $form completes, and is rejected at any step", async ({ file, form, stages }) => {
    const { name } = await deploy(file);
    const people = stages.map((stage) => stage.split(/[: ]/)[1]);

    const approved = await Journey.start(assent, { flow: name, form });
    const seen = [approved.now];
    for (const person of people) seen.push(await approved.act(person));
    expect(seen).toEqual([...stages, "completed"]);

    for (const [index, person] of people.entries()) {
      const rejected = await Journey.start(assent, { flow: name, form });
      await rejected.agree(...people.slice(0, index));
      expect(await rejected.act(person, "REJECT")).toBe("rejected");
    }
  });

  test("03 needs its amount, and 01 keeps what no form declares", async () => {
    await expect(start("03-decision-expr")).rejects.toMatchObject({ reason: "INVALID_FORM" });

    const journey = await start("01-simple", { f_leaveType: "sick", f_days: 1 });
    await expect(journey.act("leader", "AGREE", { form: { f_leaveType: "annual" } })).rejects.toThrow(/leaveType/);
    await journey.act("leader", "AGREE", { form: { f_days: 2 } });

    expect((await detail("ann", journey)).form).toEqual({ leaveType: "sick", days: 2 });
  });

  test("06 gives each voter two hours by the wall clock, also on a weekend night", async () => {
    const journey = await start("06-countersign-sequential-expire");
    const dueAt = async (person) => {
      const { items } = await assent.as(person).processTask.todoList({ limit: 100 });
      return items.find(({ id }) => id === journey.taskOf(person));
    };
    expect(await dueAt("userA")).toMatchObject({ dueAt: "2027-01-03T00:00:00.000Z" });

    clock += 3 * 3_600_000;
    await assent.worker.runDue(clock);
    expect((await detail("ann", journey)).timeline.map(({ type }) => type)).toContain("StepOverdue");

    await journey.act("userA");
    expect(await dueAt("userB")).toMatchObject({ dueAt: "2027-01-03T03:00:00.000Z" });
  });

  test("07 counts only agreeing votes, and ends at a REJECT", async () => {
    const passed = await start("07-countersign-ratio");
    await passed.act("userA", "COUNTERSIGN_DISAGREE");
    expect(await passed.agree("userB")).toBe("task1:userC task1:userD");
    expect(await passed.agree("userD")).toBe("completed");

    const failed = await start("07-countersign-ratio");
    await failed.act("userA", "COUNTERSIGN_DISAGREE");
    expect(await failed.act("userB", "COUNTERSIGN_DISAGREE")).toBe("task1:userC task1:userD");
    expect(await failed.act("userC", "COUNTERSIGN_DISAGREE")).toBe("rejected");
    expect(await (await start("07-countersign-ratio")).act("userA", "REJECT")).toBe("rejected");
  });

  test("08 runs its handler", async () => {
    expect((await start("08-custom-node", { param1: "hello" })).now).toBe("completed");
    expect(handled).toEqual([{ param1: "hello" }]);
  });

  test("09 returns step by step to the applicant, and runs again", async () => {
    const journey = await start("09-with-reject");
    await journey.agree("leader");

    expect(await journey.act("manager", "ROLLBACK")).toBe("task1:leader");
    expect(await journey.act("leader", "ROLLBACK")).toBe("apply:ann");
    expect(await journey.act("ann", "RE_APPLY")).toBe("task1:leader");
    await journey.agree("leader");
    expect(await journey.act("manager", "JUMP", { targetNode: "apply" })).toBe("apply:ann");
    await journey.act("ann", "RE_APPLY");
    expect(await journey.agree("leader", "manager")).toBe("completed");
  });

  test("11 warns of its assignee variable until it is mapped", async () => {
    const report = await assent.as("admin").processDefine.inspect({ content: read("11-assignee-vars") });

    expect(report.unknownNames).toEqual([{ name: "deptLeader", nodes: ["task1"] }]);
  });

  test.each([["userA,userB"], [["userA", "userB"]]])("11 takes its approvers as %j", async (f_task1) => {
    expect((await start("11-assignment-handler", { f_task1 })).now).toBe("task1:userA task1:userB");
  });

  test("12 lets the applicant pick among its candidates only", async () => {
    const picking = (person) => start("12-candidate-page", {}, { picks: { review: [person] } });

    expect((await picking("userB")).now).toBe("review:userB");
    expect((await picking("reviewer")).now).toBe("review:reviewer");
    await expect(picking("boss")).rejects.toMatchObject({ reason: "INVALID_PICK" });
  });

  test("13 is rejected by one veto", async () => {
    const journey = await start("13-countersign-one-vote-veto");
    await journey.agree("userA");

    expect(await journey.act("userC", "COUNTERSIGN_DISAGREE")).toBe("rejected");
  });

  test("14 runs again after a return from its ordinary step", async () => {
    const journey = await start("14-return-to-source");
    await journey.act("userA", "ROLLBACK_TO_OPERATOR");
    expect(await journey.act("ann", "RE_APPLY")).toBe("taskA:userA");
    await journey.agree("userA");
    await journey.act("userB", "ROLLBACK_TO_OPERATOR");

    expect(await journey.act("ann", "RE_APPLY")).toBe("taskA:userA");
    expect(await journey.agree("userA", "userB")).toBe("completed");
  });

  test("15 resumes one branch, while the other goes on and the join waits", async () => {
    const journey = await start("15-return-to-source-fork");

    expect(await journey.act("userA", "ROLLBACK_TO_OPERATOR")).toBe("apply:ann taskB:userB");
    expect(await journey.agree("userB")).toBe("apply:ann");
    expect(await journey.act("ann", "RE_APPLY")).toBe("taskA:userA");
    expect(await journey.agree("userA", "userC")).toBe("completed");
  });

  test("16 resumes at its source, and later decisions read the corrected form", async () => {
    const journey = await start("16-return-to-source-decision", { amount: 2000, level: 1 });
    await journey.act("userH", "ROLLBACK_TO_OPERATOR");

    expect(await journey.act("ann", "RE_APPLY", { form: { amount: 3000, level: 2 } })).toBe("taskHigh:userH");
    expect(await journey.agree("userH")).toBe("taskX:userX");
  });

  test("18 resumes inside the inner fork, and both joins wait", async () => {
    const journey = await start("18-return-to-source-nested");
    await journey.agree("userA");
    await journey.act("userX", "ROLLBACK_TO_OPERATOR");

    expect(await journey.agree("userY", "userB")).toBe("apply:ann");
    expect(await journey.act("ann", "RE_APPLY")).toBe("taskX:userX");
    expect(await journey.agree("userX", "userA", "userC")).toBe("completed");
  });

  test("19 adds signers after signers", async () => {
    const journey = await start("19-add-sign-after");
    async function addSign(person, users) {
      const input = { taskId: journey.taskOf(person), users, position: "after" };
      journey.request = await assent.as(person).processTask.addSign(input);
      return journey.now;
    }

    expect(await addSign("userA", ["userB"])).toBe("review:userB");
    expect(await addSign("userB", ["userC", "userD"])).toBe("review:userC review:userD");
    expect(await journey.agree("userC", "userD")).toBe("final:userF");
  });

  test("showcase-leave copies, hides a field from the leader, and offers only its buttons", async () => {
    const journey = await start("showcase-leave", { ...leave, f_applyReason: "Tired" }, { copyTo: ["copied"] });

    expect((await assent.as("copied").processInstance.ccList()).items).toHaveLength(1);
    expect((await detail("leader", journey)).form).toMatchObject({ days: 2, applyReason: "Tired" });
    expect((await detail("leader", journey)).form).not.toHaveProperty("leaveType");
    await expect(journey.act("leader", "ROLLBACK")).rejects.toMatchObject({ reason: "ACTION_NOT_ALLOWED" });
    await journey.agree("leader");
    expect((await detail("manager", journey)).form).toHaveProperty("leaveType", "sick");
    expect(await journey.act("manager", "ROLLBACK")).toBe("leader:leader");
    expect(await journey.act("leader", "ROLLBACK_TO_OPERATOR")).toBe("apply:ann");
  });

  test("17 is refused for its misspelt reapplyMode", async () => {
    await expect(deploy("invalid/17-return-to-source-bad-config")).rejects.toMatchObject({
      reason: "IMPORT_FAILED",
      message: expect.stringMatching(/"taskA".*reapplyMode is "RETURN_TO_SOURC"/),
    });
  });
});
