import { expect, test } from "vitest";
import { by, command, flow, query } from "../../../../tests/support/engine/flows";
import { reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const restored = { type: "NoteRestore" };
const paid = () =>
  scenario(flow({ first: by("cy"), pay: command(), check: by("bob") }))
    .start()
    .agree("cy")
    .reply("pay");
const sent = ({ latest }) => latest.filter(({ type }) => type === "CallStarted" || type === "UndoStarted");

test("a request whose flow changes nothing elsewhere is left alone", () => {
  expect(
    scenario(flow({ look: query(), check: by("bob") }))
      .start()
      .send(restored).latest,
  ).toEqual([]);
});

test("people go on deciding, but the request ends only after an owner has said that its call stands", () => {
  const request = paid().send(restored).agree("bob");
  expect([request.state.status, request.incidents()]).toEqual(["running", ["pay:DATABASE_RESTORED"]]);
  expect(request.send(restored).latest).toEqual([]);

  expect(sent(request.repair("Reconcile", { afresh: [] }))).toEqual([]);
  expect(request.state.status).toBe("completed");
});

test("a call that was undone is made afresh under a new key, and nobody approves again", () => {
  const request = paid()
    .send(restored)
    .agree("bob")
    .repair("Reconcile", { afresh: ["pay"] });

  expect(sent(request)).toMatchObject([{ type: "CallStarted", node: "pay", ordinal: request.now + 1 }]);
  expect(request.reply("pay").state.status).toBe("completed");
});

test("a call that has yet to be made waits, and then expects a replay if it stands", () => {
  const request = scenario(flow({ check: by("bob"), pay: command() }))
    .start()
    .send(restored);

  expect(sent(request.agree("bob"))).toEqual([]);
  expect(sent(request.repair("Reconcile", { afresh: [] }))).toMatchObject([{ ordinal: 1, resent: true }]);
});

test.each([
  [[], ["UndoStarted"], "compensating"],
  ["all", [], "rejected"],
])("a rejected request undoes only what stands (afresh: %j)", (afresh, events, status) => {
  const request = paid().send(restored).act("bob", "Reject");
  expect([sent(request), request.state.status]).toEqual([[], "compensating"]);

  request.repair("Reconcile", { afresh });
  expect([sent(request).map(({ type }) => type), request.state.status]).toEqual([events, status]);
});

test("a call that used the output of one that is made afresh is undone and made again", () => {
  const steps = { hold: command(), pay: command({ id: "steps.hold.id" }), check: by("bob") };
  const request = scenario(flow(steps)).start().reply("hold").reply("pay").send(restored);

  request
    .repair("Reconcile", { afresh: ["hold"] })
    .undone("pay")
    .reply("hold")
    .reply("pay");

  expect(request.eventsOf("CallStarted").map(({ node }) => node)).toEqual(["hold", "pay", "hold", "pay"]);
  expect(request.open()).toEqual(["check:bob"]);
});

test("a step before a pivot that stands cannot be called afresh", () => {
  const steps = { hold: command(), pay: command({}, { pivot: true }), check: by("bob") };
  const request = scenario(flow(steps)).start().reply("hold").reply("pay").send(restored);

  expect(reasonOf(() => request.repair("Reconcile", { afresh: ["hold"] }))).toBe("PAST_PIVOT");
  expect(request.repair("Reconcile", { afresh: "all" }).calling()).toEqual(["hold"]);
});
