import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scenario } from "../../../tests/support/engine/scenario";
import { draw, imported } from "../../../tests/support/jeeflow/draw";
import { checkFlow, parseFlow } from "../definition/checks";
import { openTasks } from "../engine";
import { Refusal } from "../refusal";
import { importFlow } from ".";

const run = (content, form = {}) => scenario(parseFlow(importFlow(content).flow)).start("ann", form);
const board = { assignee: "bob,cy", performType: "ALL" };
const disagreed = "countersignDisagreeFlag == 1";

describe('a "no"', () => {
  test.each([
    ["decision end if submitType==1 || submitType==20", "decision apply if submitType==2"],
    ["decision end if submitType==1", "decision end2 if submitType==20"],
    ["decision dee end", `decision end2 if ${disagreed}`],
  ])("rejects where its path leads to an end: %s, %s", (...paths) => {
    for (const bob of [{}, board]) {
      expect(run(draw(["start apply bob decision", ...paths], { bob })).act("bob", "Reject").state.status).toBe(
        "rejected",
      );
    }
  });

  test("at an ordinary task does not take the edge for an approval", () => {
    const paths = ["start apply bob decision", "decision end if submitType==1", "decision dee if submitType==20"];
    const flow = draw([...paths, "dee bob"]);

    expect(run(flow).act("bob", "Reject").open()).toEqual(["dee:dee"]);
    expect(run(flow).agree("bob").state.status).toBe("completed");
  });

  test.each([
    ["by way of another task", [`decision dee if ${disagreed}`, "dee end"], '"dee"'],
    ["for some values", [`decision apply if ${disagreed} && amount > 5`], '"apply"'],
  ])("that can reach an end %s is refused", (_, paths, step) => {
    expect(() => imported(draw(["start apply bob decision end", ...paths], { bob: board }))).toThrow(
      `Node "bob" cannot be imported: a "no" here can lead to ${step}, and can also reach an end`,
    );
  });

  test("at a ratio is a veto as REJECT, and one vote as COUNTERSIGN_DISAGREE", () => {
    const bob = { ...board, countersignCompletionCondition: "nrOfCompletedInstances >= 1" };
    const flow = draw(["start apply bob end"], { bob });

    expect(run(flow).act("bob", "Reject").state.status).toBe("rejected");
    expect(run(flow).act("bob", "Reject", { oneVote: true }).agree("cy").state.status).toBe("completed");
  });

  test("is a veto at a ratio whose only button for it is REJECT", () => {
    const bob = { ...board, countersignCompletionCondition: "nrOfCompletedInstances >= 1", actionBtns: "AGREE,REJECT" };

    expect(run(draw(["start apply bob end"], { bob })).act("bob", "Reject").state.status).toBe("rejected");
  });
});

test.each([
  ["a loop", ["start apply bob cy bob"], {}, "loop with no way out"],
  ["a loop on one branch", ["start apply decision end", "decision bob if a", "bob cy bob"], {}, "loop with no way out"],
  [
    "an exit that is never taken",
    ["start apply bob decision bob", "decision end if submitType == 2"],
    {},
    "no way out",
  ],
  ["a branch with no end", ["start apply decision end", "decision bob if a"], {}, 'branch to "bob" reaches no end'],
  ["a condition after a task", ["start apply bob", "bob end if a"], {}, '"a" on its edge to "end" would be ignored'],
  ["a condition after the start", ["start apply if a", "apply end"], {}, '"a" on its edge to "apply" would be ignored'],
  ["two default edges", ["start apply decision end", "decision bob end"], {}, "one would never be taken"],
  [
    "a handler beside conditions",
    ["start apply decision end", "decision end2 if a"],
    { decision: { handleClass: "H" } },
    '"H" chooses',
  ],
  [
    "a handler beside an expression",
    ["start apply decision end"],
    { decision: { handleClass: "H", expr: "a" } },
    "Remove one",
  ],
  [
    "a decision's own condition",
    ["start apply decision end"],
    { decision: { expr: "a > 1" } },
    '"a > 1" would be ignored',
  ],
  ["a choice of no edge", ["start apply decision end"], { decision: { expr: "a ? 'e9' : 'end'" } }, 'can give "e9"'],
  [
    "a count at an ordinary task",
    ["start apply bob end"],
    { bob: { countersignCompletionCondition: "nrOfCompletedInstances > 1" } },
    "one approval would be enough",
  ],
  ["a department's id", ["start apply decision end", "decision end2 if u_deptId == '7'"], {}, "Compare u_deptName"],
  ["a count of votes", ["start apply decision end", "decision end2 if nrOfInstances > 1"], {}, "does not have"],
  ["a test for a resubmission", ["start apply decision end", "decision end2 if submitType == 5"], {}, "resubmission"],
  [
    "a word for a submitType",
    ["start apply bob decision end", "decision bob if submitType == 'NO'"],
    {},
    "with a number",
  ],
  [
    "one task variable for two tasks",
    ["start apply bob decision apply", "decision cy if tf_ok", "cy decision2 apply", "decision2 end if tf_ok"],
    {},
    "answer would count for the next",
  ],
])("%s is refused", (_, paths, properties, cause) => {
  expect(() => imported(draw(paths, properties))).toThrow(cause);
});

test("a condition under another key is refused", () => {
  const flow = draw(["start apply bob end"]);
  flow.edges[2].properties = { condition: "amount > 5" };

  expect(() => imported(flow)).toThrow('"condition" on its edge to "end" would be ignored');
});

test("a decision's own expression picks an edge by its id", () => {
  const flow = draw(["start apply decision bob end", "decision cy end"], {
    decision: { expr: "#day > 2 ? 'e4' : 'e2'" },
  });
  for (const [index, edge] of flow.edges.entries()) edge.id = `e${index}`;

  expect([2, 3].flatMap((day) => run(flow, { day }).open())).toEqual(["bob:bob", "cy:cy"]);
  expect(() => run(flow)).toThrow(/day/);
});

test("ALL as a completion condition asks everyone", () => {
  const request = run(draw(["start apply bob end"], { bob: { ...board, countersignCompletionCondition: "ALL" } }));

  expect(request.agree("bob").open()).toEqual(["bob:cy"]);
  expect(request.agree("cy").state.status).toBe("completed");
});

test("a blank value skips no approval", () => {
  const __schema__ = { columns: [{ fieldName: "kind" }, { fieldName: "score", component: "InputNumber" }] };
  const asking = (condition) =>
    draw(["start apply decision end", `decision bob if ${condition}`, "bob end"], {}, { __schema__ });

  expect(run(asking("kind != 'small'")).open()).toEqual(["bob:bob"]);
  expect(run(asking("score < 60")).incidents()).toEqual(["decision:NO_MATCHING_BRANCH"]);
  expect(run(asking("kind == 'exam' && score < 60")).state.status).toBe("completed");
  expect(run(asking("score < 60"), { score: 60 }).state.status).toBe("completed");
});

test("a record task with candidates waits for one of them", () => {
  const flow = draw(["start apply bob end"], { bob: { taskType: 2, assignee: "", candidateUsers: "cy" } });

  expect(imported(flow).node("bob").type).toBe("approval");
});

test("no request completes while a rejection stands, in any flow that can be imported", () => {
  const tasks = ["bob", "cy", "dee"];
  const target = fc.constantFrom("apply", ...tasks, "end", "end2", "decision2", "fork");
  const outcome = fc.constantFrom(
    ...[1, 2, 20].flatMap((code) => [`submitType == ${code}`, `submitType != ${code}`]),
    ...[disagreed, disagreed, "countersignDisagreeFlag != 1", "amount > 5"],
  );
  const condition = fc.oneof(
    outcome,
    fc.tuple(outcome, fc.constantFrom("&&", "||", "&& !"), outcome).map(([a, sign, b]) => `${a} ${sign}(${b})`),
  );
  const spine = fc.constantFrom(
    ["start apply bob decision end"],
    ["start apply bob decision cy decision2 end"],
    ["start apply bob cy decision dee decision2 end"],
    ["start apply fork bob join decision end", "fork cy join"],
    ["start apply fork bob decision join end", "fork cy decision2 join"],
  );
  const branch = fc.tuple(fc.constantFrom("decision", "decision", "decision2"), target, condition);
  const settings = (id) =>
    fc.constantFrom(
      {},
      { performType: 1, assignee: `${id},eve` },
      { performType: 1, countersignType: 1, assignee: `${id},fay` },
      { performType: 1, assignee: `${id},eve,fay`, countersignCompletionCondition: "nrOfCompletedInstances >= 2" },
    );
  const sample = fc.record({
    spine,
    branches: fc.array(branch, { minLength: 1, maxLength: 3 }),
    properties: fc.record(Object.fromEntries(tasks.map((id) => [id, settings(id)]))),
    amount: fc.constantFrom(1, 9),
    answers: fc.array(fc.constantFrom("Agree", "Agree", "Reject"), { minLength: 5, maxLength: 5 }),
  });
  const seen = { rejected: 0, completedAfterNo: 0 };

  for (const each of fc.sample(sample, { seed: 20_270_102, numRuns: 1_500 })) {
    const paths = [...each.spine, ...each.branches.map(([from, to, when]) => `${from} ${to} if ${when}`)];
    const flow = publishable(
      draw(paths, each.properties, { __schema__: { columns: [{ fieldName: "amount", component: "InputNumber" }] } }),
    );
    if (!flow) continue;
    const request = scenario(flow).start("ann", { amount: each.amount });
    const standing = new Set();
    for (let turn = 0; turn < 25; turn++) {
      const [task] = openTasks(request.state);
      if (!task) break;
      const answer = (task.node !== "apply" && each.answers[turn]) || "Agree";
      request.send({ type: answer, actor: task.actors[0], task: task.id });
      if (answer === "Reject") standing.add(task.node);
      else if (request.state.steps[task.node]?.approved) standing.delete(task.node);
    }

    const { status } = request.state;
    if (status === "completed") expect([...standing], JSON.stringify({ paths, ...each })).toEqual([]);
    if (status === "rejected") seen.rejected++;
    if (status === "completed" && request.eventsOf("TaskRejected").length > 0) seen.completedAfterNo++;
  }

  expect(seen.rejected).toBeGreaterThan(200);
  expect(seen.completedAfterNo).toBeGreaterThan(20);
}, 60_000);

function publishable(content) {
  try {
    const flow = parseFlow(importFlow(content).flow);
    return checkFlow(flow).some(({ severity }) => severity === "error") ? undefined : flow;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
