import { describe, expect, test } from "vitest";
import { draw, imported, withTask } from "../../../tests/support/jeeflow/draw";

const panel = { assignee: "a,b,c,d", performType: 1 };
const veto = { ...panel, countersignCompletionCondition: "one_vote_veto" };
const ratio = (condition) => withTask({ ...panel, countersignCompletionCondition: condition }).node("review");

test.each([
  [{ performType: "ANY", countersignType: "SEQUENTIAL" }, undefined],
  [{ performType: "all" }, "all"],
  [{ performType: "COUNTERSIGN", countersignType: "RATIO" }, "all"],
  [{ performType: "1", countersignType: 1 }, "inTurn"],
  [{ performType: 1, countersignType: "PARALLEL", field: { countersignType: "sequential" } }, "inTurn"],
  [{ performType: 1, countersignType: 1, countersignCompletionCondition: "nrOfCompletedInstances > 1" }, "inTurn"],
])("%j has the mode %s", (properties, mode) => {
  expect(withTask(properties).node("review").mode).toBe(mode);
});

test.each([
  ["#nrOfCompletedInstances==2", 2],
  ["nrOfCompletedInstances > 2", 3],
  ["1 <= csv_review_nrOfCompletedInstances", 1],
  ["#nrOfCompletedInstances / #nrOfInstances >= 0.6", "60%"],
  ["#nrOfCompletedInstances / #nrOfInstances == 0.5", "50%"],
  ["#nrOfCompletedInstances * 2 > #nrOfInstances", ">50%"],
  ["#nrOfCompletedInstances >= #nrOfInstances * 0.7", "70%"],
  ["#nrOfCompletedInstances * 3 >= #nrOfInstances * 2", ">66.6%"],
  ["#nrOfCompletedInstances * 3 > #nrOfInstances * 2", "66.7%"],
  ["#nrOfActivateInstances == 0", "100%"],
  ["#nrOfCompletedInstances >= #nrOfInstances - 1", 3],
])("%s is a quorum of %s", (condition, quorum) => {
  expect(ratio(condition)).toMatchObject({ mode: "vote", quorum });
});

test.each([
  ["nrOfCompletedInstances < 0", /neither a count nor a share/],
  ["amount > 5", /cannot read "amount"/],
  ["'half'", /only compare numbers/],
])("%s is refused", (condition, message) => {
  expect(() => ratio(condition)).toThrow(message);
});

describe("a veto", () => {
  const branching = (condition, board = veto, [to, otherwise] = ["rework", "end"]) =>
    imported(
      draw([`start apply board decision ${otherwise}`, `decision ${to} if ${condition}`, "rework board"], { board }),
    );

  test("rejects", () => {
    const result = withTask(veto);

    expect(result.node("review").mode).toBe("all");
    expect(result.node("review").onReject).toBeUndefined();
    expect(result.said).toContain("A veto rejects the request");
  });

  test.each([
    ["#countersignDisagreeFlag == 1", '(steps["board"].approved == false)'],
    ["countersignDisagreeFlag == '1'", '(steps["board"].approved == false)'],
    ["countersignDisagreeFlag != 1", '!(steps["board"].approved == false)'],
    ["countersignDisagreeFlag == null", '!(steps["board"].approved == false)'],
    ["20 == submitType", '(steps["board"].approved == false)'],
  ])("goes on when the flow branches on %s", (condition, translated) => {
    const targets = translated.startsWith("!") ? ["end", "rework"] : ["rework", "end"];
    const result = branching(condition, veto, targets);

    expect(result.node("board").onReject).toBe("continue");
    expect(result.edges).toContain(`decision ${targets[0]} if ${translated}`);
    expect(result.flow.form).toEqual([]);
  });

  test("is any one vote of a ratio, when the flow branches on the flag", () => {
    const board = { ...panel, countersignCompletionCondition: "nrOfCompletedInstances == 2" };

    expect(branching("countersignDisagreeFlag == 1", board).node("board")).toMatchObject({ quorum: 2, veto: true });
  });

  test("still rejects at a step that only a loop leads back from", () => {
    const paths = ["start apply a decision b decision2 end", "decision apply if countersignDisagreeFlag == 1"];
    const result = imported(draw([...paths, "decision2 a if again"], { a: veto, b: veto }));

    expect(["a", "b"].map((id) => result.node(id).onReject)).toEqual(["continue", undefined]);
  });

  test("is not asked for by a branch on a plain rejection, which never reached an edge", () => {
    const result = branching("submitType == 2", {});

    expect(result.node("board").onReject).toBeUndefined();
    expect(result.edges).toContain("decision rework if false");
    expect(result.said).toContain('"submitType == 2" is always false');
  });
});
