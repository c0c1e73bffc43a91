import { expect, test } from "vitest";
import { draw, imported, withTask } from "../../../tests/support/jeeflow/draw";
import { mappingSchema } from ".";

const schema = (...names) => ({ __schema__: { columns: names.map((fieldName) => ({ fieldName })) } });
const byHandler = (name) => ({ assignee: "", assignmentHandler: `com.mldong.jeeflow.interceptor.impl.${name}` });
const field = "review";

test("assignees keep their order, and are form values only if prefixed or declared", () => {
  const result = withTask({ assignee: "ann, bob，ann,applicant,f_buddy,mentor,leader" }, schema("mentor"));

  expect(result.node("review").approvers).toEqual([
    { type: "users", users: ["ann", "bob"] },
    { type: "starter" },
    { type: "field", field: "buddy" },
    { type: "field", field: "mentor" },
    { type: "users", users: ["leader"] },
  ]);
  expect(result.flow.form.map(({ key, type }) => `${key} ${type}`)).toEqual(["mentor person", "buddy person"]);
});

test("a name that a condition reads is still a username", () => {
  const result = imported(draw(["start apply decision", "decision boss if boss == 'x'", "boss end"]));

  expect(result.node("boss").approvers).toEqual([{ type: "users", users: ["boss"] }]);
});

test("names that are no person are offered for mapping", () => {
  const flow = draw(["start apply a b end"], { a: { assignee: "ann,lead,hr,buddy" }, b: { assignee: "lead" } });
  const isPerson = (name) => name === "ann";

  expect(imported(flow, { isPerson }).unknownNames).toEqual([
    { name: "lead", nodes: ["a", "b"] },
    { name: "hr", nodes: ["a"] },
    { name: "buddy", nodes: ["a"] },
  ]);
  expect(imported(flow, { isPerson }).said).toContain('At "a", "b": "lead" is no person yet');

  const mapping = { lead: { person: "ann" }, hr: { role: "people" }, buddy: { field: "f_pal" }, typo: { role: "x" } };
  const result = imported(flow, { isPerson, mapping: mappingSchema.parse(mapping) });

  expect(result.unknownNames).toEqual([]);
  expect(result.node("a").approvers.slice(1)).toEqual([
    { type: "role", role: "people" },
    { type: "field", field: "pal" },
  ]);
  expect(result.node("b").approvers).toEqual([{ type: "users", users: ["ann"] }]);
  expect(result.said).toContain('The mapping of "typo" matches no name');
});

test.each([
  ["OperatorAssignmentHandler", { type: "starter" }],
  ["FormFieldAssigneeHandler", { type: "field", field }, "person"],
  ["OrgUserAssignmentHandlers$DeptLeaderAssignmentHandler", { type: "departmentHead", of: "previous" }],
  ["OrgUserAssignmentHandlers$DeptMainLeaderAssignmentHandler", { type: "departmentSupervisor", of: "previous" }],
  ["OrgUserAssignmentHandlers$ApplicantDeptLeaderAssignmentHandler", { type: "departmentHead" }],
  ["ApplicantDeptMainLeaderAssignmentHandler", { type: "departmentSupervisor" }],
  ["OrgUserAssignmentHandlers$TaskRoleAssigneeHandler", { type: "role", role: "review" }],
  ["FormUserDeptLeaderAssignmentHandler", { type: "departmentHead", of: { field } }, "person"],
  ["FormUserDeptMainLeaderAssignmentHandler", { type: "departmentSupervisor", of: { field } }, "person"],
  ["FormDeptLeaderAssignmentHandler", { type: "departmentHead", of: { field } }, "department"],
  ["FormDeptMainLeaderAssignmentHandler", { type: "departmentSupervisor", of: { field } }, "department"],
  ["FormPostAssignmentHandler", { type: "field", field, holds: "posts" }, "text"],
])("%s", (handler, rule, fieldType = undefined) => {
  const result = withTask(byHandler(handler));

  expect(result.node("review").approvers).toEqual([rule]);
  expect(result.flow.form[0]?.type).toBe(fieldType);
});

test.each([
  ["signer_2", schema("signer"), ["signer"]],
  ["step#signer", {}, ["signer"]],
  ["signer_2", {}, ["signer_2", "signer"]],
])("the field of node %s is found by its id", (id, top, fields) => {
  const result = imported(draw([`start apply ${id} end`], { [id]: byHandler("FormFieldAssigneeHandler") }, top));

  expect(result.node(id).approvers.map((rule) => rule.field)).toEqual(fields);
});

test("a host's own handler is an approver rule, unless it is mapped", () => {
  const task = { assignee: "", assignmentHandler: "acme.Boss" };
  const mapping = { "acme.Boss": { role: "board" } };

  expect(withTask(task).node("review").approvers).toEqual([{ type: "custom", name: "acme.Boss" }]);
  expect(withTask(task, {}, { isPerson: () => false }).unknownNames).toEqual([
    { name: "acme.Boss", nodes: ["review"] },
  ]);
  expect(withTask(task, {}, { mapping }).node("review").approvers).toEqual([{ type: "role", role: "board" }]);
});

test("an assignee wins over a handler", () => {
  const result = withTask({ ...byHandler("OperatorAssignmentHandler"), assignee: "ann" });

  expect(result.node("review").approvers).toEqual([{ type: "users", users: ["ann"] }]);
  expect(result.said).toContain('"assignmentHandler" has no effect');
});

test.each([{ assignee: "" }, byHandler("TaskRoleAssigneeHandler")])("roleCode names the role, with %j", (task) => {
  expect(withTask({ ...task, roleCode: "qa" }).node("review").approvers).toEqual([{ type: "role", role: "qa" }]);
});

test("candidates, at either level, are a pick and grant nothing", () => {
  expect(withTask({ candidateUsers: "ann", field: { candidateGroups: "hr" } }).node("review")).toMatchObject({
    approvers: [{ type: "users", users: ["review"] }],
    pick: {
      by: "previous",
      from: [
        { type: "users", users: ["ann"] },
        { type: "role", role: "hr" },
      ],
    },
  });
});

test("a countersign cannot be narrowed by picking among its own voters", () => {
  expect(withTask({ assignee: "a,b", candidateUsers: "a,b", performType: 1 }).node("review").pick).toBeUndefined();
});

test("a task for nobody must be picked for, unless it is only a record", () => {
  expect(withTask({ assignee: "" }).node("review")).toMatchObject({ approvers: [], pick: { by: "previous" } });
  expect(withTask({ assignee: "", taskType: 2 }).node("review")).toEqual({ id: "review", type: "decision" });
  expect(withTask({ taskType: "RECORD" }).node("review").type).toBe("approval");
});

test("selectUserOnInitiate lets the starter pick for the first tasks only", () => {
  const result = imported(draw(["start apply fork a c end", "fork b end"], {}, { selectUserOnInitiate: "1" }));

  expect(["a", "b", "c"].map((id) => result.node(id).pick?.by)).toEqual(["starter", "starter", undefined]);
});
