import { describe, expect, test } from "vitest";
import { by, command, decision, flow, fork, join, query } from "../../../../tests/support/engine/flows";
import { reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const refused = { outcome: "refused", message: "No" };
const unknown = { outcome: "unknown", message: "Timed out" };
const applied = (output) => ({ outcome: "applied", output });
const four = () =>
  scenario(flow({ look: query(), one: command(), two: command(), three: command() }))
    .start()
    .reply("look");

describe("undoing", () => {
  test("hard case 25: when a step fails, those before it are undone one at a time, newest first", () => {
    const request = four().reply("one").reply("two").reply("three", refused);
    expect(request.undone("two").state.status).toBe("compensating");
    expect(request.undone("one").state.status).toBe("failed");
    expect(request.eventsOf("UndoStarted").map((event) => event.node)).toEqual(["two", "one"]);
  });

  test("hard case 26: a call that was given up is undone too, since it may have applied", () => {
    const request = four().reply("one", unknown);
    expect(request.latest.at(-1)).toMatchObject({ type: "UndoStarted", node: "one", body: { output: null } });
    expect(request.reply("one").latest).toEqual([]);
    expect(request.undone("one").state.status).toBe("failed");
  });

  test("a rejection and the duty to undo come from one command", () => {
    const request = scenario(flow({ reserve: command({ sum: "form.amount" }), step: by("bob") })).start("ann", {
      amount: 5,
    });
    request.reply("reserve", applied({ id: 7 })).act("bob", "Reject");
    expect(request.eventsOf("UndoStarted")[0].body).toEqual({
      input: { sum: "5.00" },
      output: { id: 7 },
      cause: { reason: "rejected", node: "step" },
      hints: {},
    });
    expect(request.undone("reserve").state.status).toBe("rejected");
  });

  test.each([
    [applied({}), ["two", "one"]],
    [unknown, ["two", "one"]],
    [refused, ["one"]],
    [{ outcome: "unsent" }, ["one"]],
  ])("a withdrawal lets a running call end before anything is undone: %j", (result, undone) => {
    const request = four().reply("one").act("ann", "Withdraw");
    expect(request.latest.map((event) => event.type)).toEqual([
      "RequestWithdrawn",
      "CompensationStarted",
      "CallStopped",
    ]);
    request.reply("two", result);
    for (const node of undone) request.undone(node);
    expect(request.state.status).toBe("withdrawn");
  });

  test("parallel calls are undone in the reverse of the order in which they finished", () => {
    const steps = { split: fork, a: command(), b: command(), both: join, step: by("bob") };
    const request = scenario(flow(steps, "start > split > a > both > step > end\nsplit > b > both")).start();
    expect(request.reply("b").reply("a").act("bob", "Reject").undone("a").undone("b").state.status).toBe("rejected");
  });

  test("each lap of a loop makes its own call, and each is undone", () => {
    const steps = { charge: command(), step: by("bob", { onReject: "continue" }), ok: decision };
    const request = scenario(
      flow(steps, "start > charge > step > ok > [steps.step.approved] end\nok > charge"),
    ).start();
    request
      .reply("charge")
      .act("bob", "Reject")
      .reply("charge")
      .act("ann", "Withdraw")
      .undone("charge")
      .undone("charge");
    const calls = (type) => request.eventsOf(type).map((event) => event.call);
    expect(calls("UndoStarted")).toEqual([...new Set(calls("CallStarted"))].reverse());
    expect(request.state.status).toBe("withdrawn");
  });

  test("a finished sub-process's undos join its parent's", () => {
    const child = flow({ inner: command() }, undefined, { name: "child" });
    const parent = flow({ outer: command(), child: { type: "subprocess", flow: "child" }, step: by("bob") });
    const request = scenario(parent, { subflows: [child] })
      .start()
      .reply("outer")
      .reply("child/inner");
    expect(request.act("bob", "Reject").undone("child/inner").undone("outer").state.status).toBe("rejected");
  });

  test("a step's undos run in their order, and hints pass from each to the later ones", () => {
    const undo = ["/a", "/b"].map((path) => ({ connection: "erp", path }));
    const request = scenario(flow({ one: command(), two: command({}, { undo }), step: by("bob") })).start();
    request
      .reply("one")
      .reply("two")
      .act("bob", "Reject")
      .undone("two", { hints: { refund: 1 } })
      .undone("two");
    expect(request.eventsOf("UndoStarted").map(({ node, index, body }) => [node, index, body.hints])).toEqual([
      ["two", 0, {}],
      ["two", 1, { refund: 1 }],
      ["one", 0, { refund: 1 }],
    ]);
  });

  test("a refused undo is an incident, and the request stays compensating until it is repaired", () => {
    const stuck = () =>
      four().reply("one").reply("two").act("ann", "Withdraw").reply("three", refused).undone("two", { refused: "No" });
    expect([stuck().state.status, stuck().incidents()]).toEqual(["compensating", ["two:UNDO_REFUSED"]]);
    expect(reasonOf(() => stuck().repair("GiveUpCall"))).toBe("ACTION_NOT_ALLOWED");
    expect(stuck().repair("RetryIncident").undone("two").undone("one").state.status).toBe("withdrawn");
    expect(stuck().repair("SettleByHand").undone("one").state.status).toBe("withdrawn");
  });
});

describe("waiting", () => {
  test("a long wait raises an incident while the call goes on", () => {
    const late = () => four().wait("15m");
    expect([late().incidents(), late().calling()]).toEqual([["one:CALL_OVERDUE"], ["one"]]);
    expect(late().reply("one").incidents()).toEqual([]);
    expect(late().repair("GiveUpCall").reply("one", unknown).undone("one").state.status).toBe("failed");
    expect(late().repair("SettleByHand", { output: { id: 1 } }).state.steps.one).toEqual({ id: 1 });
  });

  test("calls within one second share their alarm, which is never early", () => {
    const saga = four();
    const alarms = ["one", "two"].map((node) => {
      saga.now += 400;
      return saga.reply(node).state.calls.at(-1).alarmAt;
    });
    expect(alarms).toEqual(Array(2).fill(saga.now + 200 + 15 * 60_000));
  });

  test("a later reply may come early, twice or never", () => {
    const later = () => scenario(flow({ one: command({}, { replyWithin: "1h" }), step: by("bob") })).start();
    const accepted = { outcome: "accepted" };
    expect(later().reply("one").reply("one", accepted).reply("one", refused).open()).toEqual(["step:bob"]);
    const silent = later().reply("one", accepted).wait("1h");
    expect(silent.incidents()).toEqual(["one:REPLY_OVERDUE"]);
    expect(silent.reply("one").open()).toEqual(["step:bob"]);
    expect(later().reply("one", accepted).act("ann", "Withdraw").undone("one").state.status).toBe("withdrawn");
  });
});

describe("going back over calls", () => {
  const booked = (last) =>
    scenario(
      flow({
        reserve: command({ sum: "form.amount" }),
        label: command({ text: "form.note" }),
        ship: command({ reservation: "steps.reserve.id" }),
        step: by("bob", { otherFields: "edit", ...last }),
      }),
    )
      .start("ann", { amount: 5 })
      .reply("reserve", applied({ id: 1 }))
      .reply("label")
      .reply("ship");

  test.each(["rerun", "resume"])("a return undoes them, and they run again under new keys (%s)", (afterReturn) => {
    const request = booked({ afterReturn }).act("bob", "ReturnToStarter").undone("ship").act("ann", "Resubmit");
    expect(request.calling()).toEqual([]);
    request.undone("label").undone("reserve").reply("reserve").reply("label").reply("ship");
    expect(request.open()).toEqual(["step:bob"]);
    expect(new Set(request.eventsOf("CallStarted").map((event) => event.call)).size).toBe(6);
  });

  test("an edit undoes and reruns the calls whose input it changes, and those fed by them, and no others", () => {
    const request = booked({}).agree("bob", { amount: 9 }).undone("ship").undone("reserve");
    expect(request.latest.at(-1)).toMatchObject({ type: "CallStarted", input: { sum: "9.00" } });
    expect(request.reply("reserve", applied({ id: 2 })).calling()).toEqual(["ship"]);
    expect(request.reply("ship").state.status).toBe("completed");
  });

  test("an edit that changes the route undoes the calls of the branch that it leaves", () => {
    const steps = { size: decision, big: command(), step: by("bob", { otherFields: "edit" }) };
    const routed = flow(steps, "start > size > [form.amount > 9] big > step > end\nsize > step");
    const request = scenario(routed).start("ann", { amount: 10 }).reply("big").agree("bob", { amount: 1 });
    expect(request.state.status).toBe("running");
    expect(request.undone("big").state.status).toBe("completed");
  });

  test("taking back an approval undoes the call that it set off", () => {
    const request = scenario(flow({ a: by("bob"), one: command(), b: by("cy") }))
      .start()
      .agree("bob")
      .reply("one");
    expect(request.act("bob", "TakeBack").undone("one").open()).toEqual(["a:bob"]);
  });
});

describe("the pivot", () => {
  const steps = {
    reserve: command(),
    before: by("bob"),
    pay: command({}, { pivot: true }),
    after: by("cy", { otherFields: "edit" }),
    notify: command(),
    last: by("dee"),
  };
  const reserved = () => scenario(flow(steps)).start("ann", { amount: 5 }).reply("reserve");
  const paid = () => reserved().agree("bob").reply("pay");

  test("the approver before it is told", () => {
    expect(reserved().offersTo("bob").tasks[0].beforePivot).toBe(true);
    expect(paid().offersTo("cy").tasks[0].beforePivot).toBe(false);
  });

  test("from the moment that it is called, the request only goes forward", () => {
    const attempts = [
      () => reserved().agree("bob").act("ann", "Withdraw"),
      () => reserved().agree("bob").act("bob", "TakeBack"),
      () => paid().act("cy", "Reject"),
      () => paid().act("cy", "Return"),
      () => paid().agree("cy", { amount: 6 }),
      () => paid().agree("cy").reply("notify").act("dee", "Jump", { to: "before" }),
      () => paid().repair("Move", { to: "before" }),
    ];
    expect(attempts.map(reasonOf)).toEqual(attempts.map(() => "PAST_PIVOT"));
    expect(paid().agree("cy").reply("notify").act("dee", "Return").undone("notify").open()).toEqual(["after:cy"]);
  });

  test("its own refusal undoes what came before", () => {
    expect(reserved().agree("bob").reply("pay", refused).undone("reserve").state.status).toBe("failed");
  });

  test("a later refusal is an incident, and a retry is a new call", () => {
    const request = paid().agree("cy").reply("notify", refused);
    expect([request.state.status, request.incidents()]).toEqual(["running", ["notify:CALL_REFUSED"]]);
    request.repair("RetryIncident");
    expect(new Set(request.eventsOf("CallStarted").map((event) => event.call)).size).toBe(4);
    expect(request.reply("notify").open()).toEqual(["last:dee"]);
  });

  test("terminating undoes nothing before it, unless it turns out to be refused", () => {
    const late = paid().agree("cy").reply("notify").repair("Terminate").undone("notify");
    expect(late.state.status).toBe("terminated");
    const calling = () => reserved().agree("bob").repair("Terminate");
    expect(calling().reply("pay", unknown).state.status).toBe("terminated");
    expect(calling().reply("pay", refused).undone("reserve").state.status).toBe("terminated");
  });
});
