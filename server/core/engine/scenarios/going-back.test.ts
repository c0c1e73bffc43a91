import { describe, expect, test } from "vitest";
import { by, decision, flow, fork, join } from "../../../../tests/support/engine/flows";
import { reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const chain = (last = {}) =>
  scenario(flow({ a: by("bob"), b: by("cy"), c: by("dee", last) }))
    .start()
    .agree("bob cy");
const branches = (settings = {}) =>
  scenario(
    flow(
      { first: by("eve"), split: fork, a: by("bob", settings), b: by("cy", settings), both: join, last: by("dee") },
      "start > first > split > a > both > last > end\nsplit > b > both",
    ),
  )
    .start()
    .agree("eve");

describe("returning", () => {
  test("repeated returns walk further back, as far as the starter", () => {
    const request = chain();
    expect(request.act("dee", "Return").open()).toEqual(["b:cy"]);
    expect(request.act("cy", "Return").open()).toEqual(["a:bob"]);
    expect(request.act("bob", "Return").open()).toEqual(["start:ann"]);
    expect(request.act("ann", "Resubmit").agree("bob cy dee").state).toMatchObject({ status: "completed", round: 2 });
  });

  test("a return or a jump goes only to a step that was passed", () => {
    const request = chain();
    expect(request.offersTo("dee").tasks[0].returnTargets).toEqual(["b", "a", "start"]);
    for (const to of ["end", "c", "nowhere"]) {
      expect(reasonOf(() => request.act("dee", "Jump", { to }))).toBe("INVALID_TARGET");
    }
    expect(request.act("dee", "Jump", { to: "a" }).agree("bob").open()).toEqual(["b:cy"]);
  });

  test("hard case 1: returned to a step with several approvers, each gets a fresh task", () => {
    const request = scenario(flow({ board: by("bob cy", { mode: "all" }), last: by("dee") })).start();
    const old = request.taskOf("bob");
    request.agree("bob cy").act("dee", "Return");
    expect(request.open()).toEqual(["board:bob", "board:cy"]);
    expect(request.taskOf("bob")).not.toBe(old);
  });

  test("hard case 2: one co-signer returns it to the starter, and the other tasks close", () => {
    const request = scenario(flow({ board: by("bob cy dee", { mode: "all" }) })).start();
    expect(request.act("cy", "ReturnToStarter").open()).toEqual(["start:ann"]);
    expect(reasonOf(() => request.agree("bob"))).toBe("TASK_ALREADY_CLOSED");
  });

  test("hard case 3: returned into one of two joined branches, the join fires once that is redone", () => {
    const request = branches().agree("bob cy").act("dee", "Return", { to: "a" });
    expect(request.open()).toEqual(["a:bob"]);
    expect(request.agree("bob").open()).toEqual(["last:dee"]);
    expect(request.offersTo("dee").tasks[0].returnTargets).toEqual(["a", "b", "first", "start"]);
  });

  test("returning past a fork cancels the other branch", () => {
    expect(branches().act("bob", "Return").open()).toEqual(["first:eve"]);
  });

  test("a step of a sibling branch is no target", () => {
    expect(reasonOf(() => branches().agree("cy").act("bob", "Return", { to: "b" }))).toBe("INVALID_TARGET");
  });
});

describe("resuming at the returner", () => {
  test("skips the steps in between", () => {
    const request = chain({ afterReturn: "resume" }).act("dee", "ReturnToStarter");
    expect(request.act("ann", "Resubmit", { comment: "Explained" }).open()).toEqual(["c:dee"]);
  });

  test("works from an approval step too", () => {
    const request = chain({ afterReturn: "resume" }).act("dee", "Return", { to: "a" });
    expect(request.agree("bob").open()).toEqual(["c:dee"]);
  });

  test("follows the flow again if that step now decides otherwise", () => {
    const steps = {
      a: by("bob", { onReject: "continue" }),
      ok: decision,
      b: by("cy", { afterReturn: "resume" }),
      appeal: by("dee"),
    };
    const request = scenario(flow(steps, "start > a > ok > [steps.a.approved] b > end\nok > appeal > end")).start();
    expect(request.agree("bob").act("cy", "Return").act("bob", "Reject").open()).toEqual(["appeal:dee"]);
  });

  test("parks only that branch: its sibling goes on, and the join waits", () => {
    const request = branches({ afterReturn: "resume" }).act("bob", "ReturnToStarter");
    expect(request.open()).toEqual(["b:cy", "start:ann"]);
    expect(request.agree("cy").open()).toEqual(["start:ann"]);
    expect(request.act("ann", "Resubmit").agree("bob").open()).toEqual(["last:dee"]);
  });

  test("two branches can be out for a fix at once", () => {
    const request = branches({ afterReturn: "resume" }).act("bob", "ReturnToStarter").act("cy", "ReturnToStarter");
    expect(request.agree("ann ann").open()).toEqual(["a:bob", "b:cy"]);
  });

  test("still asks the steps whose amount was changed", () => {
    const request = chain({ afterReturn: "resume" }).act("dee", "ReturnToStarter");
    expect(request.act("ann", "Resubmit", { form: { amount: 900 } }).open()).toEqual(["a:bob"]);
    expect(request.agree("bob cy").open()).toEqual(["c:dee"]);
  });
});

describe("taking an approval back", () => {
  test("hard case 4: after taking it back and approving again, the next person has one task", () => {
    const request = scenario(flow({ a: by("bob"), b: by("cy") }))
      .start()
      .agree("bob");
    expect(request.offersTo("bob").tasks).toMatchObject([{ actions: ["takeBack"] }]);
    expect(request.act("bob", "TakeBack").open()).toEqual(["a:bob"]);
    expect(request.agree("bob").open()).toEqual(["b:cy"]);
    expect(request.witness.inbox.size).toBe(1);
  });

  test("is refused once the next person has acted, or for someone who did not approve", () => {
    const request = chain();
    expect(reasonOf(() => request.act("bob", "TakeBack"))).toBe("NEXT_PERSON_ACTED");
    expect(reasonOf(() => request.act("dee", "TakeBack", { task: request.taskOf("cy") }))).toBe("NOT_YOUR_TASK");
  });

  test("keeps the votes of co-signers and of the sibling branch", () => {
    const board = scenario(flow({ board: by("bob cy", { mode: "all" }), last: by("dee") }))
      .start()
      .agree("bob cy");
    expect(board.act("bob", "TakeBack").open()).toEqual(["board:bob"]);
    expect(branches().agree("bob cy").act("bob", "TakeBack").agree("bob").open()).toEqual(["last:dee"]);
  });

  test("in turn, gives the turn back", () => {
    const request = scenario(flow({ step: by("bob cy dee", { mode: "inTurn" }) }))
      .start()
      .agree("bob");
    expect(request.act("bob", "TakeBack").open()).toEqual(["step:bob"]);
    expect(reasonOf(() => request.agree("bob cy").act("bob", "TakeBack"))).toBe("NEXT_PERSON_ACTED");
  });
});
