import { describe, expect, test } from "vitest";
import { draw, imported, withTask } from "../../../tests/support/jeeflow/draw";

const review = (properties) => withTask(properties).node("review");
const elapsed = (after) => ({ after, clock: "elapsed" });

test("fields are editable unless marked, and the prefixed mark wins", () => {
  const field = { PERMISSION_f_pay: "3", PERMISSION_pay: 2, permission_days: 1 };

  expect(review({ field })).toMatchObject({ fields: { pay: "hidden", days: "read" }, otherFields: "edit" });
});

test("only what a task switches off is barred", () => {
  const always = ["takeBack", "transfer", "addSign", "addCandidate", "consult", "copy"];

  expect(review({ allowAddSign: "true" }).actions).toBeUndefined();
  expect(review({ actionBtns: "AGREE,rollback" }).actions).toEqual(["return", ...always]);
  expect(review({ actionBtns: ["COUNTERSIGN_DISAGREE"], allowAddSign: false, allowRecall: "N" }).actions).toEqual([
    "reject",
    "transfer",
    "addCandidate",
    "consult",
    "copy",
  ]);
});

test("add-sign rounds and return-to-source carry over", () => {
  expect(review({ addSignMaxRounds: "2", reapplyMode: "return_to_source" })).toMatchObject({
    addSignLimit: 2,
    afterReturn: "resume",
  });
  expect(review({ addSignMaxRounds: 0 }).addSignLimit).toBeUndefined();
});

test.each([1, "Aidant"])("taskType %s is an ordinary approval, and says so", (taskType) => {
  expect(withTask({ taskType }).differences).toContainEqual(expect.objectContaining({ code: "TASK_TYPE" }));
});

describe("time", () => {
  test.each([
    ["2h", elapsed("2h")],
    ["090 M", elapsed("90m")],
    ["172800s", elapsed("2880m")],
    ["2027-03-01 09:30:00", { at: "2027-03-01T09:30:00" }],
    ["f_dueAt", { field: "dueAt" }],
  ])("expireTime %s", (expireTime, due) => {
    expect(review({ expireTime }).deadline).toEqual({ due, action: "none" });
    expect(withTask({}, { expireTime }).flow.due).toEqual(due);
  });

  test.each(["0s", "2 weeks", "2027-02-30 09:00:00"])("%s is no deadline, and says so", (expireTime) => {
    expect(review({ expireTime }).deadline).toBeUndefined();
    expect(withTask({ expireTime }).said).toContain(`"${expireTime}", which is no time`);
  });

  test("only a capital Y with a deadline passes a step", () => {
    expect(review({ expireTime: "1d", autoExecute: "Y" }).deadline.action).toBe("pass");
    expect(review({ expireTime: "1d", autoExecute: true }).deadline.action).toBe("none");
    expect(withTask({ autoExecute: "Y" }).said).toContain('"autoExecute" has no effect');
  });

  test("reminders repeat", () => {
    expect(review({ reminderTime: "9:00", reminderRepeat: "1d" }).reminder).toEqual({
      first: { nextTimeOfDay: "09:00" },
      repeat: elapsed("1d"),
    });
    expect(withTask({ reminderRepeat: "1d" }).said).toContain('"reminderRepeat" has no effect');
  });
});

describe("hooks", () => {
  const persist = "com.mldong.jeeflow.persist.interceptor.PersistPostInterceptor";

  test("interceptors keep their names, and a callback runs after its task", () => {
    const result = withTask({ postInterceptors: ["a.Log"], callback: "a.Tell" }, { preInterceptors: "a.One, a.Two" });

    expect(result.flow.interceptors).toEqual({ before: ["a.One", "a.Two"] });
    expect(result.node("review").interceptors).toEqual({ after: ["a.Log", "a.Tell"] });
  });

  test("a callback that is not registered is left out, and says so", () => {
    const result = withTask({ callback: "a.Tell" }, {}, { isInterceptor: () => false });

    expect(result.node("review").interceptors).toBeUndefined();
    expect(result.said).toContain('The callback "a.Tell" is left out');
  });

  test("the persist interceptor becomes a business table", () => {
    const { flow } = withTask({}, { postInterceptors: persist, relTableName: "biz_leave", persistMode: "sync" });

    expect(flow.businessTable).toEqual({ table: "biz_leave", mode: "SYNC" });
    expect(flow.interceptors).toBeUndefined();
    expect(withTask({ postInterceptors: persist }).flow.businessTable).toEqual({ table: "sample", mode: "ARCHIVE" });
    expect(withTask({}, { relTableName: "biz_leave" }).said).toContain('"relTableName" has no effect');
    expect(() => withTask({}, { postInterceptors: persist, relTableName: "sys_user" })).toThrow(/system table/);
  });

  test("a custom node's args are passed as text when they name no variables", () => {
    const flow = draw(["start apply custom end"], { custom: { clazz: "notify", args: '{"to":1,"cc":2}' } });

    expect(JSON.parse(imported(flow).node("custom").input.args)).toBe('{"to":1,"cc":2}');
  });
});

test.each([
  ["subProcess", { processName: "legal", name: "other", version: "2" }, { flow: "legal", version: 2 }],
  ["subProcess", { name: "legal", version: 0 }, { flow: "legal", version: 1 }],
  ["subProcess", { form: "legal" }, { flow: "subProcess" }],
  ["callActivity", { processDefineName: "legal" }, { flow: "legal" }],
])("%s with %j", (id, properties, child) => {
  const result = imported(draw([`start apply ${id} end`], { [id]: properties }));

  expect(result.node(id)).toEqual({ id, type: "subprocess", ...child });
});
