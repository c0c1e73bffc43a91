import { describe, expect, test } from "vitest";
import { by, decision, flow } from "../../../../tests/support/engine/flows";
import { reasonOf, scenario } from "../../../../tests/support/engine/scenario";
import { execute } from "..";

const single = (settings, people = "bob cy dee") => scenario(flow({ step: by(people, settings) })).start();

describe("modes", () => {
  test("any: one shared task, which the first to act decides", () => {
    const request = single({});
    expect(request.open()).toEqual(["step:bob,cy,dee"]);
    request.agree("cy");
    expect(request.latest.map((event) => event.type)).toEqual(["TaskAgreed", "TaskClosed", "RequestEnded"]);
    expect(request.state.status).toBe("completed");
    expect(reasonOf(() => request.agree("bob"))).toBe("TASK_ALREADY_CLOSED");
  });

  test("all: a task each, and every one must agree", () => {
    const request = single({ mode: "all" }).agree("dee bob");
    expect(request.open()).toEqual(["step:cy"]);
    expect(request.agree("cy").state.status).toBe("completed");
  });

  test("inTurn: one task at a time, in the order given", () => {
    const request = single({ mode: "inTurn" });
    expect(request.open()).toEqual(["step:bob"]);
    expect(reasonOf(() => request.act("cy", "Agree", { task: request.taskOf("bob") + 1 }))).toBe("TASK_NOT_OPEN");
    expect(request.agree("bob").open()).toEqual(["step:cy"]);
    expect(request.agree("cy dee").state.status).toBe("completed");
  });

  test.each(["any", "all", "inTurn"])("%s: one no rejects the request", (mode) => {
    expect(single({ mode }).act("bob", "Reject").state.status).toBe("rejected");
  });

  test("hard case 7: once two of three votes arrive, the third task closes and that is told", () => {
    const request = single({ mode: "vote", quorum: 2 }).agree("bob cy");
    expect(request.state.status).toBe("completed");
    expect(request.latest).toContainEqual(expect.objectContaining({ type: "TaskClosed", actors: ["dee"] }));
  });

  test("a vote is rejected only when its quorum is out of reach", () => {
    const request = single({ mode: "vote", quorum: 2 }).act("bob", "Reject");
    expect(request.open()).toEqual(["step:cy", "step:dee"]);
    expect(request.act("cy", "Reject").state.status).toBe("rejected");
  });

  test("with a veto, one no rejects a vote", () => {
    expect(single({ mode: "vote", quorum: 1, veto: true }).act("bob", "Reject").state.status).toBe("rejected");
  });

  test.each([
    ["50%", 2],
    [">50%", 3],
    ["51%", 3],
    ["100%", 4],
    ["1%", 1],
  ])("a quorum of %s among four takes %i", (quorum, needed) => {
    const request = single({ mode: "vote", quorum }, "bob cy dee eve");
    for (const voter of ["bob", "cy", "dee", "eve"].slice(0, needed)) {
      expect(request.state.status).toBe("running");
      request.agree(voter);
    }
    expect(request.state.status).toBe("completed");
  });

  test("a step can let the flow branch on a no", () => {
    const steps = { ask: by("bob", { onReject: "continue" }), result: decision, appeal: by("cy") };
    const request = scenario(flow(steps, "start > ask > result > [steps.ask.approved] end\nresult > appeal > end"));
    expect(request.start().act("bob", "Reject").open()).toEqual(["appeal:cy"]);
  });
});

describe("who may act", () => {
  test("only a holder", () => {
    const request = single({}, "bob");
    expect(reasonOf(() => request.act("cy", "Agree", { task: request.taskOf("bob") }))).toBe("NOT_YOUR_TASK");
    expect(reasonOf(() => request.act("bob", "Agree", { task: 999 }))).toBe("TASK_NOT_FOUND");
  });

  test("only with the actions that the step offers, and the offers say the same", () => {
    const request = single({ actions: ["transfer"] }, "bob");
    expect(request.offersTo("bob").tasks[0].actions).toEqual(["agree", "transfer"]);
    expect(reasonOf(() => request.act("bob", "Reject"))).toBe("ACTION_NOT_ALLOWED");
    expect(reasonOf(() => request.act("bob", "Resubmit"))).toBe("ACTION_NOT_ALLOWED");
  });

  test("only the flow's starters may start it", () => {
    const limited = flow({ step: by("dee") }, undefined, { starters: { departments: ["Product"] } });
    expect(scenario(limited).start("ann").open()).toEqual(["step:dee"]);
    expect(reasonOf(() => scenario(limited).start("cy"))).toBe("NOT_ALLOWED_TO_START");
  });

  test("a command leaves the state that it was given as it was", () => {
    const request = single({});
    const before = structuredClone(request.state);
    execute(request.graph, request.state, { type: "Agree", actor: "bob", task: request.taskOf("bob") }, request.world);
    expect(request.state).toEqual(before);
  });
});

describe("the starter", () => {
  const under = (rest) => scenario(flow({ first: by("bob"), second: by("cy") }, undefined, rest)).start();

  test("withdraws until the request ends, and nobody else does", () => {
    const request = under({}).agree("bob");
    expect(reasonOf(() => request.act("cy", "Withdraw"))).toBe("NOT_THE_STARTER");
    expect(request.act("ann", "Withdraw").state.status).toBe("withdrawn");
    expect(reasonOf(() => request.act("ann", "Withdraw"))).toBe("REQUEST_ENDED");
  });

  test("withdraws only within the flow's policy", () => {
    expect(under({ withdraw: "untilFirstDecision" }).act("ann", "Withdraw").state.status).toBe("withdrawn");
    const decided = under({ withdraw: "untilFirstDecision" }).agree("bob");
    expect(reasonOf(() => decided.act("ann", "Withdraw"))).toBe("ACTION_NOT_ALLOWED");
    expect(under({ withdraw: "never" }).offersTo("ann").request).not.toContain("withdraw");
  });

  test("nudges the holders at most once an hour", () => {
    const request = under({}).act("ann", "Nudge");
    expect(request.latest).toMatchObject([{ type: "RequestNudged", users: ["bob"] }]);
    expect(reasonOf(() => request.wait("59m").act("ann", "Nudge"))).toBe("NUDGED_RECENTLY");
    expect(request.wait("1m").act("ann", "Nudge").latest).toHaveLength(1);
  });

  test("can have a completed request cancelled in time, if all who approved it agree", () => {
    const completed = () => under({ cancelWithinDays: 3 }).agree("bob cy");
    const request = completed().act("ann", "RequestCancellation");
    expect(request.open()).toEqual(["first:bob", "second:cy"]);
    expect(request.agree("cy bob").state.status).toBe("withdrawn");

    const declined = completed().act("ann", "RequestCancellation").agree("bob").act("cy", "Reject");
    expect(declined.state.status).toBe("completed");
    expect(declined.eventsOf("RequestEnded")).toHaveLength(1);
    expect(reasonOf(() => completed().wait("4d").act("ann", "RequestCancellation"))).toBe("ACTION_NOT_ALLOWED");
  });
});
