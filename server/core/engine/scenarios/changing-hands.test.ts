import { describe, expect, test } from "vitest";
import { by, flow } from "../../../../tests/support/engine/flows";
import { monday, reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const step = (people, settings = {}) => scenario(flow({ step: by(people, settings), next: by("zoe") })).start();
const add = (request, actor, position, ...users) => request.act(actor, "AddSign", { users, position });

describe("transfer", () => {
  test("the other person decides, and I lose the task", () => {
    const request = step("bob").act("bob", "Transfer", { to: "CY" });
    expect(request.open()).toEqual(["step:cy"]);
    expect(reasonOf(() => request.agree("bob"))).toBe("NOT_YOUR_TASK");
  });

  test("gives nobody a second vote, and goes only to someone who is there", () => {
    const request = step("bob cy dee", { mode: "all" }).agree("dee").change("eve", { active: false });
    const refusals = ["cy", "dee", "eve", "ghost"].map((to) => reasonOf(() => request.act("bob", "Transfer", { to })));
    expect(refusals).toEqual(["ALREADY_ON_STEP", "ALREADY_ON_STEP", "PERSON_UNAVAILABLE", "PERSON_UNAVAILABLE"]);
  });
});

describe("add-sign", () => {
  test("before: my task waits for the added people, then comes back", () => {
    const request = add(step("bob"), "bob", "before", "cy", "dee");
    expect(request.open()).toEqual(["step:cy", "step:dee"]);
    expect(reasonOf(() => request.agree("bob"))).toBe("TASK_NOT_OPEN");
    expect(request.agree("cy dee").open()).toEqual(["step:bob"]);
  });

  test("after: my approval is recorded, and they act before whoever is next", () => {
    const request = add(step("bob eve", { mode: "inTurn" }), "bob", "after", "cy");
    expect(request.eventsOf("TaskAgreed")).toMatchObject([{ actor: "bob" }]);
    expect(add(request, "cy", "after", "dee").open()).toEqual(["step:dee"]);
    expect(request.agree("dee").open()).toEqual(["step:eve"]);
  });

  test("alongside: one more peer under the step's own mode", () => {
    expect(add(step("bob"), "bob", "alongside", "cy").agree("cy").open()).toEqual(["next:zoe"]);
    expect(
      add(step("bob", { mode: "all" }), "bob", "alongside", "cy")
        .agree("bob")
        .open(),
    ).toEqual(["step:cy"]);
  });

  test.each(["before", "after", "alongside"])("%s: an added person's no counts like anyone's", (position) => {
    expect(add(step("bob"), "bob", position, "cy").act("cy", "Reject").state.status).toBe("rejected");
    const vote = add(step("bob dee eve", { mode: "vote", quorum: 2 }), "bob", position, "cy").act("cy", "Reject");
    expect(vote.state.status).toBe("running");
    expect(vote.act("dee", "Reject").state.status).toBe("rejected");
  });

  test("one voter cannot invite a quorum", () => {
    const request = add(step("bob dee eve", { mode: "vote", quorum: 2 }), "bob", "after", "cy").agree("cy");
    expect(request.open()).toEqual(["step:dee", "step:eve"]);
  });

  test("someone who shared my task and was added after me has one vote, also when I am asked again", () => {
    const request = add(step("bob cy", { otherFields: "edit" }), "bob", "after", "cy").agree("cy", { amount: 9 });
    expect(request.open()).toEqual(["step:bob"]);
  });

  test("stops at the step's limit", () => {
    const request = add(step("bob", { addSignLimit: 1 }), "bob", "after", "cy");
    expect(reasonOf(() => add(request, "cy", "after", "dee"))).toBe("ACTION_NOT_ALLOWED");
  });

  test("hard case 6: in turn, two are added and one removed, and the step completes", () => {
    const request = add(step("bob eve", { mode: "inTurn" }), "bob", "alongside", "cy", "dee");
    request.act("bob", "RemoveActors", { users: ["cy"] });
    expect(request.open()).toEqual(["step:bob", "step:dee"]);
    expect(request.agree("bob dee eve").open()).toEqual(["next:zoe"]);
  });
});

describe("consulting", () => {
  test("an opinion decides nothing", () => {
    const request = step("bob").act("bob", "Consult", { users: ["cy"] });
    expect(request.offersTo("cy").tasks).toMatchObject([{ kind: "consult", actions: ["agree", "reject"] }]);
    expect(request.act("cy", "Reject").open()).toEqual(["step:bob"]);
  });

  test("an unanswered question closes with my decision", () => {
    expect(
      step("bob dee", { mode: "all" })
        .act("bob", "Consult", { users: ["cy"] })
        .agree("bob")
        .open(),
    ).toEqual(["step:dee"]);
  });

  test("I can wait for the answer, and stop waiting", () => {
    const request = step("bob").act("bob", "Consult", { users: ["cy"], wait: true });
    expect(request.open()).toEqual(["step:cy"]);
    expect(request.offersTo("bob").tasks).toMatchObject([{ actions: ["removeActor"], removable: ["cy"] }]);
    expect(request.act("bob", "RemoveActors", { users: ["cy"] }).open()).toEqual(["step:bob"]);
  });

  test("someone consulted cannot edit", () => {
    const request = step("bob", { otherFields: "edit" }).act("bob", "Consult", { users: ["cy"] });
    expect(reasonOf(() => request.agree("cy", { amount: 1 }))).toBe("FIELD_NOT_EDITABLE");
  });
});

describe("shared tasks", () => {
  test("a claim keeps the others out until it is released", () => {
    const request = step("bob cy").act("bob", "Claim");
    expect(request.open()).toEqual(["step:bob"]);
    expect(reasonOf(() => request.agree("cy"))).toBe("TASK_CLAIMED");
    expect(request.act("bob", "Release").open()).toEqual(["step:bob,cy"]);
  });

  test("only a holder adds a candidate", () => {
    const request = step("bob");
    const task = request.taskOf("bob");
    expect(reasonOf(() => request.act("cy", "AddCandidates", { task, users: ["cy"] }))).toBe("NOT_YOUR_TASK");
    expect(request.act("bob", "AddCandidates", { users: ["cy"] }).open()).toEqual(["step:bob,cy"]);
  });

  test("a holder removes only themself or their guests, and never the last person", () => {
    const request = step("bob cy");
    expect(reasonOf(() => request.act("bob", "RemoveActors", { users: ["bob", "cy"] }))).toBe("ACTION_NOT_ALLOWED");
    expect(request.act("bob", "RemoveActors", { users: ["bob"] }).open()).toEqual(["step:cy"]);
    const last = { task: request.taskOf("cy"), users: ["cy"], administers: true };
    expect(reasonOf(() => request.act("root", "RemoveActors", last))).toBe("STEP_NEEDS_PEOPLE");
  });

  test("removing a voter never lowers the quorum", () => {
    const request = step("bob cy dee", { mode: "vote", quorum: 2 });
    const remove = (user) =>
      request.act("root", "RemoveActors", { task: request.taskOf("bob"), users: [user], administers: true });
    remove("dee");
    expect(reasonOf(() => remove("cy"))).toBe("STEP_NEEDS_PEOPLE");
    expect(request.agree("bob").open()).toEqual(["step:cy"]);
  });
});

describe("stand-ins", () => {
  const day = 86_400_000;
  const standIn = (deputy, rest = {}) => ({ standIns: [{ deputy, flows: [], ...rest }] });

  test("a stand-in shares the task, and both are named", () => {
    const request = step("bob").change("bob", standIn("cy"));
    expect(request.open()).toEqual(["step:bob,cy"]);
    expect(request.agree("cy").eventsOf("TaskAgreed")).toMatchObject([{ actor: "cy", for: "bob" }]);
  });

  test("only on its days and flows", () => {
    const request = step("bob").change("bob", standIn("cy", { flows: ["other"] }));
    expect(request.open()).toEqual(["step:bob"]);
    request.change("bob", standIn("cy", { until: monday + day }));
    expect(reasonOf(() => request.wait("1d").agree("cy"))).toBe("NOT_YOUR_TASK");
  });

  test("one whose rule ends while the holder has claimed the task does not get it on release", () => {
    const request = step("bob dee").change("bob", standIn("cy")).act("bob", "Claim");
    request.change("bob", { standIns: [] }).act("bob", "Release");
    expect(request.open()).toEqual(["step:bob,dee"]);
  });

  test("one can act on a task that the holder has claimed, before or after the rule began", () => {
    const early = step("bob dee").change("bob", standIn("cy")).act("bob", "Claim");
    const late = step("bob dee").act("bob", "Claim").change("bob", standIn("cy"));
    const colleague = step("bob cy dee").act("bob", "Claim").change("bob", standIn("cy"));
    const ofBoth = step("dee bob").change("dee", standIn("cy")).change("bob", standIn("cy")).act("bob", "Claim");
    for (const request of [early, late, colleague, ofBoth]) {
      expect(request.open()).toEqual(["step:bob,cy"]);
      expect(request.agree("cy").eventsOf("TaskAgreed")).toMatchObject([{ actor: "cy", for: "bob" }]);
    }
  });

  test("one cannot make the task their own", () => {
    const request = step("bob").change("bob", standIn("cy"));
    const rest = { to: "cy", users: ["cy"], position: "before" };
    for (const type of ["Transfer", "AddSign", "AddCandidates"]) {
      expect(reasonOf(() => request.act("cy", type, rest))).toBe("ALREADY_ON_STEP");
    }
  });

  test("two whose days overlap both share the task", () => {
    const standIns = ["cy", "dee"].map((deputy) => ({ deputy, flows: [] }));
    expect(step("bob").change("bob", { standIns }).open()).toEqual(["step:bob,cy,dee"]);
  });

  test("never with a second vote", () => {
    const request = step("bob cy dee eve", { mode: "all" }).change("bob", standIn("cy"));
    request.change("dee", standIn("max")).change("eve", standIn("max"));
    expect(request.open()).toEqual(["step:bob", "step:cy", "step:dee,max", "step:eve"]);
    expect(request.agree("max").open()).toEqual(["step:bob", "step:cy", "step:eve"]);
  });
});

describe("leavers", () => {
  test("hard case 8: the task goes to the step's fallback, with a note", () => {
    const request = step("bob", { whenEmpty: [{ type: "users", users: ["dee"] }] }).change("bob", { active: false });
    expect(request.open()).toEqual(["step:dee"]);
    expect(request.latest[0]).toMatchObject({ type: "TaskHandedOn", from: "bob", to: ["dee"] });
  });

  test("a named successor comes first, and the manager last", () => {
    expect(step("bob").change("bob", { active: false }, "eve").open()).toEqual(["step:eve"]);
    expect(step("bob").change("bob", { active: false }).open()).toEqual(["step:lee"]);
    expect(step("bob cy").change("bob", { active: false }).open()).toEqual(["step:cy"]);
  });

  test("with nobody to take over it is an incident, never an approval, and the other votes are kept", () => {
    const request = step("cy dee", { mode: "all", whenEmpty: "pass" }).agree("cy").change("dee", { active: false });
    expect(request.incidents()).toEqual(["step:NO_APPROVER"]);
    expect(
      request
        .repair("Reassign", { to: ["eve"] })
        .agree("eve")
        .open(),
    ).toEqual(["next:zoe"]);
  });
});
