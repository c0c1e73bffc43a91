import { expect, test } from "vitest";
import { testAssent } from "../../../../tests/support/assent";
import { holdersOf, officeOf, people } from "../../../../tests/support/office";

const assent = await testAssent({ people });
const { publish, start, decide } = officeOf(assent);
const previewOf = (flow, form = {}, rest = {}) => assent.as("ann").processInstance.preview({ flow, form, ...rest });

const amount = { key: "amount", type: "number", label: "Amount" };
const step = (id) => ({ id, type: "approval", title: id, approvers: [{ type: "users", users: [id] }] });

/** Bob, then Cat if `when` holds. */
function routed(when, form, { start = {}, bob = {} } = {}) {
  const nodes = [
    { id: "start", type: "start", ...start },
    { ...step("bob"), ...bob },
    { id: "size", type: "decision" },
    step("cat"),
    { id: "end", type: "end" },
  ];
  const edges = [
    { from: "start", to: "bob" },
    { from: "bob", to: "size" },
    { from: "size", to: "cat", when },
    { from: "size", to: "end" },
    { from: "cat", to: "end" },
  ];
  return publish("start > end", {}, { form, nodes, edges });
}

test("it names the approvers of the branch that the form selects, and the request then goes to them", async () => {
  const flow = await routed("form.amount > 500", [amount]);

  expect((await previewOf(flow, { amount: 5 })).steps).toEqual([{ node: "bob", actors: ["bob"] }]);
  expect(await previewOf(flow, { amount: 900 })).toEqual({
    steps: [
      { node: "bob", actors: ["bob"] },
      { node: "cat", actors: ["cat"] },
    ],
    doubts: [],
    incidents: [],
    nodes: { bob: { title: "bob", mode: "any" }, cat: { title: "cat", mode: "any" } },
    names: { bob: "Bob Birch", cat: "Cat Cedar" },
  });
  expect(holdersOf(await decide("bob", await start(flow, { amount: 900 })))).toEqual(["cat"]);
});

test("it follows the starter's picks, and foresees an incident", async () => {
  const flow = await publish("start > bob > cat > end", {
    bob: { approvers: [], pick: { by: "starter" } },
    cat: { approvers: [{ type: "manager", level: 2 }] },
  });

  expect(await previewOf(flow, {}, { picks: { bob: ["dan"] } })).toMatchObject({
    steps: [{ node: "bob", actors: ["dan"] }],
    incidents: [{ node: "cat", reason: "NO_APPROVER" }],
  });
});

test("to someone who may not start it, the flow does not exist", async () => {
  const flow = await publish("start > bob > end", {}, { starters: { users: ["zed"] } });
  await expect(previewOf(flow)).rejects.toMatchObject({ reason: "FLOW_NOT_FOUND" });
});

test.each([
  ["a hidden computed value", "form.risk > 500", { type: "computed", value: "form.amount * 2" }],
  ["a hidden default", "form.amount > form.risk", { type: "number", default: 500 }],
])("trying amounts tells nothing of %s", async (_, when, risk) => {
  const form = [amount, { key: "risk", label: "Risk", ...risk }];
  const flow = await routed(when, form, { start: { fields: { risk: "hidden" } } });

  const low = await previewOf(flow, { amount: 1 });
  expect(low.doubts).toEqual([{ node: "size", on: "hidden", ends: true }]);
  expect(await previewOf(flow, { amount: 900 })).toEqual(low);
});

test("a hidden field that an approver fills in is a later answer, and is not named", async () => {
  const flow = await routed("form.amount > 500", [amount], {
    start: { fields: { amount: "hidden" } },
    bob: { fields: { amount: "edit" } },
  });
  expect((await previewOf(flow)).doubts).toEqual([{ node: "size", on: "field", step: "bob", ends: true }]);
});
