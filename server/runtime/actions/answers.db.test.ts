import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { holdersOf, officeOf, people } from "../../../tests/support/office";

const handlers = {
  double: ({ input }) => ({ twice: input.n * 2 }),
  unstorable: () => new Map(),
};
const assent = await testAssent({
  people,
  config: {
    handlers,
    approverRules: { buyer: ({ request }) => (request.form.n > 10 ? ["CAT"] : ["dan"]) },
    decisionHandlers: { bySize: ({ request, options }) => options[request.steps.work.twice > 10 ? 1 : 0] },
  },
});
const { publish, start } = officeOf(assent);
const form = [{ key: "n", label: "N", type: "number" }];
const running = (handler) => ({ work: { type: "custom", handler, input: { n: "form.n" } } });

test("an approver rule names a step's people", async () => {
  const flow = await publish(
    "start > buy > end",
    { buy: { approvers: [{ type: "custom", name: "buyer" }] } },
    { form },
  );

  expect(holdersOf(await start(flow, { n: 11 }))).toEqual(["cat"]);
  expect(holdersOf(await start(flow, { n: 1 }))).toEqual(["dan"]);
});

test("a handler's result is there for the decision handler that follows, in the same action", async () => {
  const flow = await publish(
    "start > work > route > bob > end; route > cat > end",
    { ...running("double"), route: { type: "decision", handler: "bySize" } },
    { form },
  );

  expect(holdersOf(await start(flow, { n: 5 }))).toEqual(["bob"]);
  expect(holdersOf(await start(flow, { n: 6 }))).toEqual(["cat"]);
});

test("a handler that is not registered is an incident, which a retry clears once it is", async () => {
  const request = await start(await publish("start > work > bob > end", running("later"), { form }));
  expect(request.incidents).toMatchObject([{ node: "work", reason: "UNKNOWN_HANDLER" }]);
  handlers.later = () => {};

  const [result] = await assent.as("olga").incident.retry({ ids: [request.incidents[0].id], reason: "Installed" });

  expect(result.request).toMatchObject({ incidents: [], openTasks: [{ node: "bob" }] });
});

test("a name that every object has is no handler", async () => {
  const request = await start(await publish("start > work > end", running("constructor"), { form }));

  expect(request.incidents).toMatchObject([{ reason: "UNKNOWN_HANDLER" }]);
});

test("a result that is not JSON voids the action", async () => {
  const flow = await publish("start > work > end", running("unstorable"), { form });

  await expect(start(flow)).rejects.toMatchObject({ reason: "INTERNAL_ERROR" });
  expect((await assent.as("ann").processInstance.page({ flow })).total).toBe(0);
});
