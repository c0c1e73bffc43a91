import { describe, expect, test } from "vitest";
import { draw, imported, withTask } from "../../../tests/support/jeeflow/draw";

describe("the start", () => {
  test.each([
    { assignee: "applicant" },
    { assignee: "applicant", performType: 1 },
    { assignee: "apply.operator", taskType: "Major", performType: "ANY", autoExecute: "N" },
    { assignee: "", assignmentHandler: "com.mldong.jeeflow.interceptor.impl.OperatorAssignmentHandler" },
  ])("takes the id and rights of a first task with %j", (apply) => {
    const field = { PERMISSION_f_grade: 3 };
    const result = imported(draw(["start apply review end"], { apply: { ...apply, field } }));

    expect(result.node("apply")).toEqual({ id: "apply", type: "start", fields: { grade: "hidden" } });
    expect(result.edges).toEqual(["apply review", "review end"]);
    expect(result.said).not.toContain("no effect");
  });

  test.each(["clerk", "applicant,clerk", "applicantBoss"])("leaves a first task for %s an approval", (assignee) => {
    const result = imported(draw(["start first end"], { first: { assignee } }));

    expect(result.node("first")?.type).toBe("approval");
    expect(result.differences).toContainEqual(expect.objectContaining({ code: "FIRST_TASK", node: "first" }));
  });

  test.each(["apply", "start"])("is where an edge back to %s leads", (target) => {
    const result = imported(draw(["start apply review decision end", `decision ${target} if again`]));

    expect(result.edges).toContain("decision apply if form.again");
  });
});

describe("spellings", () => {
  test("the id that the designer repeats as a name is no setting", () => {
    expect(withTask({ name: "review" }).said).not.toContain("no effect");
    expect(withTask({ name: "other" }).said).toContain('"name" has no effect');
  });

  test("any letter case, no prefix, plain captions and numbers as text are read", () => {
    const { flow } = imported({
      Name: " leave ",
      Nodes: [
        { id: 1, type: "START", x: "10", y: "20" },
        { id: "Boss", type: "Snaker:Task", x: 90, y: 20, text: "The boss", properties: '{"ASSIGNEE":["ann", 7]}' },
        { id: "end", type: "end", x: 170, y: 20, text: { value: "Done", x: 1, y: 2 }, properties: null },
      ],
      edges: [
        { sourceNodeId: "1", targetNodeId: "BOSS", text: { value: "" } },
        { sourceNodeId: "Boss", targetNodeId: "End", text: "yes" },
      ],
    });

    expect(flow).toMatchObject({
      name: "leave",
      title: "leave",
      nodes: [
        { id: "1", type: "start", position: { x: 10, y: 20 } },
        { id: "Boss", title: "The boss", approvers: [{ type: "users", users: ["ann", "7"] }] },
        { id: "end", title: "Done" },
      ],
    });
    expect(flow.edges).toEqual([
      { from: "1", to: "Boss" },
      { from: "Boss", to: "end", label: "yes" },
    ]);
  });

  test.each(["wfSubProcess", "snaker:subprocess"])("%s is a sub-process", (type) => {
    const flow = draw(["start apply subProcess end"]);
    flow.nodes[2].type = type;

    expect(imported(flow).node("subProcess")?.type).toBe("subprocess");
  });

  test("ids that the format refuses are changed, and take no other node's", () => {
    const result = imported(draw(["start apply a/b a_b constructor end"]));

    expect(result.edges).toEqual(["apply a_b_2", "a_b_2 a_b", "a_b constructor_2", "constructor_2 end"]);
    expect(result.said).toContain('At "a_b_2": The id was "a/b"');
  });

  test("a layout with nodes on top of each other is left out", () => {
    const flow = draw(["start apply review end"]);
    const nodes = flow.nodes.map((node) => ({ ...node, x: 0, y: 0 }));

    expect(imported({ ...flow, nodes }).flow.nodes.filter((node) => node.position)).toEqual([]);
  });
});

test("each setting without effect is listed once, wherever it stands, but not layout or blanks", () => {
  const flow = draw(
    ["start apply a b end"],
    { a: { form: "x", width: 9, colour: "" }, b: { form: "y", field: { note: 1 } } },
    { selectUserApi: "/users", mode: "canvas", preInterceptors: "" },
  );
  flow.nodes[2].owner = "ann";

  expect(imported(flow).differences.filter(({ code }) => code === "NO_EFFECT")).toEqual([
    { code: "NO_EFFECT", node: "a", message: 'At "a": The setting "owner" has no effect.' },
    { code: "NO_EFFECT", message: 'At "a", "b": The setting "form" has no effect.' },
    { code: "NO_EFFECT", node: "b", message: 'At "b": The setting "note" has no effect.' },
    { code: "NO_EFFECT", message: 'The setting "selectUserApi" has no effect.' },
  ]);
});

describe("refusals name the node and the cause", () => {
  const flow = draw(["start apply review end"]);
  const withNode = (node, from = "review") => ({
    ...flow,
    nodes: [...flow.nodes, node],
    edges: [...flow.edges, { sourceNodeId: from, targetNodeId: node.id }],
  });

  test.each([
    [{ ...flow, name: "" }, /has no "name"/],
    [{ ...flow, nodes: "start" }, /nodes must be a list/],
    [draw(["a end"]), /no start node/],
    [withNode({ id: "start2", type: "start" }), /"start2".*already starts/],
    [withNode({ id: "review", type: "task" }), /"review".*same id/],
    [withNode({ id: "wait", type: "snaker:timer" }), /"wait".*"timer" is unknown/],
    [withNode({ id: "long", type: "end", text: "x".repeat(501) }), /"long".*title/],
    [{ ...flow, edges: [{ sourceNodeId: "start", targetNodeId: "gone" }] }, /"start".*"gone", which is no node/],
  ])("%#", (content, message) => {
    expect(() => imported(content)).toThrow(message);
  });

  test.each([
    [{ reapplyMode: "RETURN" }, 'reapplyMode is "RETURN"'],
    [{ addSignMaxRounds: -1 }, 'addSignMaxRounds is "-1"'],
    [{ allowRecall: "perhaps" }, 'allowRecall is "perhaps"'],
    [{ assignee: { id: 1 } }, "assignee must be text"],
    [{ field: { PERMISSION_pay: 4 } }, 'PERMISSION_pay is "4"'],
  ])("%j", (properties, cause) => {
    const refusal = {
      reason: "IMPORT_FAILED",
      details: {
        node: "review",
        wording: expect.objectContaining({ "zh-CN": expect.stringContaining("节点“review”") }),
      },
      message: expect.stringContaining(cause),
    };

    expect(() => withTask(properties)).toThrow(expect.objectContaining(refusal));
  });
});
