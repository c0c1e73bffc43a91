import { describe, expect, test } from "vitest";
import { by, command, decision, flow } from "../../../../tests/support/engine/flows";
import { scenario } from "../../../../tests/support/engine/scenario";
import { checkFlow } from "../../definition/checks";
import { fieldRights, incidents, preview } from "..";

const applied = (output) => ({ outcome: "applied", output });
const inDoubt = { outcome: "inDoubt" };
const withdraw = { type: "Withdraw", actor: "ann" };
const erp = (method, path, rest) => ({ connection: "erp", method, path, ...rest });
const cancel = erp("DELETE", "/orders/{id}", { params: { id: "steps.order.id" } });
const order = (settings) => command({}, { call: erp("POST", "/orders"), undo: cancel, ...settings });
const form = [
  { key: "amount", type: "money", currency: "USD", label: "Amount" },
  { key: "note", type: "text", label: "Note" },
  { key: "number", type: "text", label: "Order number" },
];
const draw = (steps, chains) => flow(steps, chains, { form });
const problemsOf = (steps, chains) => checkFlow(draw(steps, chains));
const sent = (request, type = "CallStarted") => request.eventsOf(type).at(-1);
const repairs = ({ state }) => incidents(state).map(({ repairs }) => repairs.join());

describe("what a step sends", () => {
  const call = erp("PUT", "/suppliers/{name}/orders", { params: { name: "form.note" } });

  test("input may be nested", () => {
    const input = { lines: [{ total: "form.amount", count: 1 }], urgent: true, by: "{ name: starter.name }" };
    const request = scenario(draw({ order: command(input) })).start("ann", { amount: 5 });
    expect(sent(request).input).toMatchObject({ lines: [{ total: "5.00", count: 1 }], urgent: true, by: {} });
  });

  test("a parameter that would name another resource is an incident, and nothing is sent", () => {
    const request = scenario(draw({ order: order({ call }) })).start("ann", { note: ".." });
    expect([request.incidents(), request.calling()]).toEqual([["order:EXPRESSION_FAILED"], []]);
  });

  test("an edit to a parameter undoes the call with the old value, and calls again with the new", () => {
    const undo = erp("DELETE", "/suppliers/{name}/orders/{id}", {
      params: { name: "form.note", id: "steps.order.id" },
    });
    const request = scenario(draw({ order: order({ call, undo }), check: by("bob", { otherFields: "edit" }) }));
    request
      .start("ann", { note: "old" })
      .reply("order", applied({ id: 7 }))
      .agree("bob", { note: "new" });
    expect(sent(request, "UndoStarted").params).toEqual({ name: "old", id: 7 });
    expect(sent(request.undone("order")).params).toEqual({ name: "new" });
  });

  test.each([
    ["/orders/$" + "{steps.order.id}", {}, 'write {id} there, and params {"id":"steps.order.id"}'],
    ["/orders/{{ steps.order.id }}", {}, 'write {id} there, and params {"id":"steps.order.id"}'],
    ["/orders/{id}", {}, 'add params {"id": '],
    ["/orders/:id", { params: { id: "1" } }, "write {id} in the path"],
    ["/orders/:id", {}, "write {id} there, and add params"],
    ["/orders/<id>/lines", {}, "write {id} there, and add params"],
    ["/orders/{id", {}, "stray brace"],
    ["/orders", { method: "GET", input: { id: "1" } }, "put those values in query"],
    ["/orders/{id}", { params: { id: "steps.nobody.id" } }, 'bad undo params "id"'],
  ])("the undo path %s with %j is refused at publishing", (path, rest, advice) => {
    const problems = problemsOf({ order: order({ undo: erp("DELETE", path, rest) }) });
    expect(problems).toMatchObject([{ severity: "error", message: expect.stringContaining(advice) }]);
  });
});

describe("an undo that needs the call's reply", () => {
  test.each([
    ["was never learned", cancel, { outcome: "unknown", message: "Timed out" }],
    ["lacks the id", cancel, applied({ number: 7 })],
    ["goes into its query", erp("DELETE", "/orders", { query: { id: "steps.order.id" } }), applied(null)],
    ["goes into its body", erp("POST", "/cancel", { input: { order: { id: "steps.order.id" } } }), applied({})],
    ["is read from the field that it fills", erp("POST", "/cancel", { input: { id: "form.number" } }), applied({})],
  ])("waits in an incident if that %s", (_, undo, result) => {
    const request = scenario(draw({ order: order({ undo, writes: { number: "steps.order.id" } }) })).start();
    request.send(withdraw).reply("order", result);
    expect([request.incidents(), repairs(request)]).toEqual([["order:UNDO_INCOMPLETE"], ["resend,byHand"]]);
    expect(request.repair("Resend").incidents()).toEqual(["order:UNDO_INCOMPLETE"]);

    request.repair("Resend", { output: { id: 41 } });
    expect(JSON.stringify({ ...sent(request, "UndoStarted"), body: null })).toContain('"id":41');
    expect(request.undone("order").state.status).toBe("withdrawn");
  });
});

describe("a call in doubt", () => {
  const doubting = (settings) =>
    scenario(draw({ first: command(), order: order(settings) }))
      .start()
      .reply("first")
      .reply("order", inDoubt);

  test("offers no plain retry, and goes on with the output that an owner gives", () => {
    const request = doubting({ writes: { number: "steps.order.id" } });
    expect([request.calling(), repairs(request)]).toEqual([[], ["resend,giveUp,byHand"]]);
    request.repair("SettleByHand", { output: { id: "PO-7" } });
    expect(request.state).toMatchObject({ status: "completed", form: { number: "PO-7" } });
  });

  test("is sent again only when an owner says that it did not happen", () => {
    const request = doubting().repair("Resend");
    expect(request.calling()).toEqual(["order"]);
    expect(sent(request)).toMatchObject({ ordinal: 1, resent: undefined });
  });

  test.each([
    ["sends the call a third time", "Resend", (request) => request.repair("Resend").reply("order", inDoubt)],
    ["skips the undo", "SettleByHand", (request) => request.repair("GiveUpCall")],
  ])("an answer to an earlier incident never %s", (_, type, meanwhile) => {
    const request = doubting();
    const [{ id: incident }] = incidents(request.state);
    expect(meanwhile(request).incidents()).toHaveLength(1);
    expect(() => request.send({ type, incident, actor: "ann", reason: "From a stale tab" })).toThrow("no longer open");
  });

  test("an answer to a blocked call never counts for its blocked undo", () => {
    const request = scenario(
      draw({ order: order(), boss: { type: "approval", approvers: [{ type: "users", users: ["bob"] }] } }),
    ).start();
    const block = { type: "NoteBlockedCall", call: request.state.calls[0].id, detail: "HTTP 403" };
    const [{ id: incident }] = incidents(request.send(block).state);
    request
      .reply("order", applied({ id: "7" }))
      .send(withdraw)
      .send(block);

    expect(request.incidents()).toEqual(["order:UNDO_BLOCKED"]);
    expect(() => request.send({ type: "SettleByHand", incident, actor: "ann", reason: "From a stale tab" })).toThrow(
      "no longer open",
    );
  });

  test("is never one that is known to have applied", () => {
    const request = scenario(draw({ order: order() })).start();
    request.reply("order", { ...applied(null), unreadable: true }).repair("RetryIncident");
    expect(request.reply("order", inDoubt).incidents()).toEqual(["order:OUTPUT_UNREADABLE"]);
  });

  test("holds back every undo of a withdrawn request, and is then undone only if it happened", () => {
    const [did, didNot] = [doubting().send(withdraw), doubting().send(withdraw)];
    expect([did.incidents(), did.eventsOf("UndoStarted")]).toEqual([["order:OUTCOME_UNKNOWN"], []]);
    did
      .repair("SettleByHand", { output: { id: 7 } })
      .undone("order")
      .undone("first");
    didNot.repair("Resend").undone("first");
    expect([did.state.status, didNot.state.status, didNot.calling()]).toEqual(["withdrawn", "withdrawn", []]);
  });

  test.each([
    ["form.note", undefined],
    ["form.note + call.number", { query: { ref: "a2" } }],
  ])("a second call has a look-up by %s only if that tells it from the first", (ref, lookUp) => {
    const steps = {
      order: order({ call: erp("POST", "/orders", { input: { ref } }), lookUp: { path: "/orders", query: { ref } } }),
      check: by("bob"),
    };
    const request = scenario(draw(steps)).start("ann", { note: "a" });
    expect(sent(request).lookUp).toBeDefined();
    request
      .reply("order", applied({ id: 7 }))
      .act("bob", "ReturnToStarter")
      .undone("order")
      .agree("ann");
    expect(sent(request).lookUp).toEqual(lookUp);
  });
});

test.each([
  ["request.id + call.number", "error"],
  ["form.note", "warning"],
])("a look-up by %s, which the call does not send, gets a publishing %s", (ref, severity) => {
  const lookUp = { path: "/orders", query: { ref } };
  expect(problemsOf({ order: order({ lookUp }) })).toMatchObject([{ code: "unsentReference", severity }]);
});

describe("writes", () => {
  const numbered = order({ writes: { number: "steps.order.id" } });
  const priced = (settings) => order({ writes: { amount: "steps.order.price" }, ...settings });
  const branching = draw(
    { lead: by("bob"), order: numbered, which: decision, boss: by("cy") },
    "start > lead > order > which > end\nwhich > [form.number == '7'] boss > end",
  );

  test("a later condition reads the result, and filling a blank asks nobody again", () => {
    const request = scenario(branching)
      .start()
      .agree("bob")
      .reply("order", applied({ id: 7 }));
    expect(request.open()).toEqual(["boss:cy"]);
    expect(sent(request, "FormEdited")).toMatchObject({ node: "order", changes: { number: { from: null, to: "7" } } });
  });

  test("the preview stops at such a condition", () => {
    const { graph, world } = scenario(branching);
    expect(preview(graph, { actor: "ann", form: {} }, world).doubts).toEqual([
      { node: "which", on: "service", step: "order", ends: true },
    ]);
  });

  test("a changed amount asks the approver again, and the call is kept", () => {
    const request = scenario(draw({ lead: by("bob"), order: priced() })).start("ann", { amount: 5 });
    expect(
      request
        .agree("bob")
        .reply("order", applied({ price: 900 }))
        .open(),
    ).toEqual(["lead:bob"]);
    expect([request.agree("bob").state.status, request.eventsOf("CallStarted").length]).toEqual(["completed", 1]);
  });

  test.each([
    [undefined, []],
    [5, ["order:WRITE_FAILED"]],
  ])("a pivot may fill in an amount, but not change one that was approved: %s", (amount, open) => {
    const request = scenario(draw({ lead: by("bob"), order: priced({ pivot: true, undo: undefined }) }));
    request
      .start("ann", { amount })
      .agree("bob")
      .reply("order", applied({ price: 900 }));
    expect([request.incidents(), request.state.form.amount]).toEqual([open, amount ? "5.00" : "900.00"]);
  });

  test("a result that does not fit is an incident, whose repairs make no second call", () => {
    const request = scenario(draw({ order: priced() }))
      .start()
      .reply("order", applied({ price: "free" }));
    expect(incidents(request.repair("RetryIncident").state)).toMatchObject([
      { reason: "WRITE_FAILED", detail: "Amount" },
    ]);
    request.repair("SettleByHand", { output: { price: 0 } });
    expect([request.state.status, request.eventsOf("CallStarted").length]).toEqual(["completed", 1]);
  });

  test.each([
    ["steps.order.id", {}, "hidden"],
    ["steps.order.id", { number: "read" }, "read"],
    ["form.note", { number: "read" }, "hidden"],
    ["request.id", {}, "read"],
  ])("%s, from a step that sends a hidden field, is at a step with %j %s", (number, fields, right) => {
    const steps = {
      order: command({ secret: "form.note" }, { writes: { number } }),
      clerk: by("bob", { fields: { note: "hidden", ...fields } }),
    };
    const { graph } = scenario(draw(steps));
    expect(fieldRights(graph, graph.nodes.get("clerk"))("number")).toBe(right);
  });

  test.each([
    [{ order: command({ n: "form.number" }, { writes: { number: "1" } }) }, "writesOwnInput"],
    [{ first: command({ n: "form.number" }), order: numbered }, "writesOwnInput"],
    [{ order: order({ writes: { missing: "1" } }) }, "badWrite"],
  ])("what could never settle is refused at publishing: %#", (steps, code) => {
    expect(problemsOf(steps)).toMatchObject([{ severity: "error", code }]);
  });
});

describe("onRefusal: continue", () => {
  const steps = { order: order({ onRefusal: "continue" }), which: decision, buyer: by("bob"), boss: by("cy") };
  const branching = draw(
    steps,
    "start > order > which > [steps.order.refused] buyer > end\nwhich > [steps.order.refused == false] boss > end",
  );

  test.each([[{ id: 7 }], [[{ id: 7 }]], [null]])("an output of %j is not refused", (output) => {
    expect(scenario(branching).start().reply("order", applied(output)).open()).toEqual(["boss:cy"]);
  });

  test("a refusal takes its own branch, and is never undone", () => {
    const request = scenario(branching).start().reply("order", { outcome: "refused", message: "No stock" });
    expect([request.open(), request.state.steps.order]).toEqual([
      ["buyer:bob"],
      { refused: true, message: "No stock" },
    ]);
    expect([request.act("bob", "Reject").state.status, request.eventsOf("UndoStarted")]).toEqual(["rejected", []]);
  });

  test("a command after such a pivot still needs an undo", () => {
    const pivot = command({}, { pivot: true, onRefusal: "continue" });
    expect(problemsOf({ pivot, later: command({}, { undo: undefined }) })).toMatchObject([{ code: "noUndo" }]);
  });
});
