import { describe, expect, test } from "vitest";
import { approval, by, flow } from "../../../../tests/support/engine/flows";
import { reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const asking = (settings, rest) => scenario(flow({ step: approval(settings) }, undefined, rest));
const form = [
  { key: "who", type: "person", label: "Who" },
  { key: "where", type: "department", label: "Where" },
  { key: "post", type: "text", label: "Post" },
];

describe("rules", () => {
  test.each([
    [{ type: "manager" }, "lee"],
    [{ type: "manager", level: 2 }, "max"],
    [{ type: "manager", of: { field: "who" } }, "max"],
    [{ type: "managerChain" }, "lee,max,zoe"],
    [{ type: "managerChain", upTo: 2 }, "lee,max"],
    [{ type: "role", role: "Finance" }, "fay,gus"],
    [{ type: "role", role: "finance", scope: "starterDepartment" }, "fay"],
    [{ type: "post", post: "buyer" }, "cy"],
    [{ type: "departmentHead" }, "lee"],
    [{ type: "departmentHead", level: 2 }, "max"],
    [{ type: "departmentHead", of: { field: "where" } }, "cy"],
    [{ type: "departmentHead", of: { field: "who" } }, "zoe"],
    [{ type: "departmentSupervisor" }, "max"],
    [{ type: "field", field: "who" }, "gus"],
    [{ type: "field", field: "post", holds: "posts" }, "cy"],
    [{ type: "administrators" }, "root"],
    [{ type: "starter" }, "ann"],
  ])("%j finds %s", (rule, found) => {
    const request = asking({ approvers: [rule] }, { form }).start("ann", { who: "GUS", where: "sales", post: "buyer" });
    expect(request.open()).toEqual([`step:${found}`]);
    expect(request.eventsOf("StepAssigned")[0].why).toMatchObject([{ kind: "rule", rule }]);
  });

  test("a rule can start from the previous approver", () => {
    const next = approval({ approvers: [{ type: "manager", of: "previous" }] });
    expect(
      scenario(flow({ first: by("fay"), next }))
        .start()
        .agree("fay")
        .open(),
    ).toEqual(["next:max"]);
  });

  test("a custom rule's people pass the same rules as any", () => {
    const custom = flow({ step: approval({ approvers: [{ type: "custom", name: "desk" }] }) });
    const request = scenario(custom, { answer: () => ({ desk: ["ann", "ghost", "cy"] }) }).start();
    expect(request.open()).toEqual(["step:lee,cy"]);
  });
});

describe("picking", () => {
  const from = [{ type: "role", role: "finance" }];

  test("the starter picks from the allowed set, and must if the step has nobody else", () => {
    const start = (picks) => asking({ pick: { by: "starter", from } }).start("ann", {}, { picks });
    expect(start({ step: ["gus"] }).open()).toEqual(["step:gus"]);
    expect([{ step: ["bob"] }, {}, { end: ["gus"] }].map((picks) => reasonOf(() => start(picks)))).toEqual([
      "INVALID_PICK",
      "INVALID_PICK",
      "INVALID_PICK",
    ]);
  });

  test("the previous approver may pick, where the step says so", () => {
    const steps = { first: by("bob"), next: by("dee", { pick: { by: "previous", from } }) };
    const request = scenario(flow(steps)).start();
    expect(request.offersTo("bob").tasks[0].picks).toEqual([{ node: "next", required: false, from: ["fay", "gus"] }]);
    expect(request.act("bob", "Agree", { picks: { next: ["fay"] } }).open()).toEqual(["next:fay"]);
    expect(scenario(flow(steps)).start().agree("bob").open()).toEqual(["next:dee"]);
  });
});

describe("the starter as approver", () => {
  const own = (settings, people = "ann") => scenario(flow({ step: by(people, settings) })).start();

  test("passes to their manager by default, and says so", () => {
    const request = own({});
    expect(request.open()).toEqual(["step:lee"]);
    expect(request.eventsOf("StepAssigned")[0].why).toContainEqual({
      kind: "starterReplaced",
      person: "ann",
      manager: "lee",
    });
  });

  test("can be allowed or skipped", () => {
    expect(own({ samePerson: "allow" }).open()).toEqual(["step:ann"]);
    expect(own({ samePerson: "skip" }).state.status).toBe("completed");
    expect(own({ samePerson: "skip" }, "ann cy").open()).toEqual(["step:cy"]);
  });

  test("with no manager is an incident, not an approval", () => {
    expect(
      scenario(flow({ step: by("zoe") }))
        .start("zoe")
        .incidents(),
    ).toEqual(["step:NO_APPROVER"]);
  });

  test("leaves a quorum out of reach if their manager already votes", () => {
    expect(own({ mode: "vote", quorum: 2 }, "ann lee").incidents()).toEqual(["step:QUORUM_UNREACHABLE"]);
  });

  test("hard case 9: no route gives an administrator their own request", () => {
    const deadline = { due: { after: "1h" }, action: "escalate", escalateTo: [{ type: "administrators" }] };
    const steps = {
      step: by("dee eve", { mode: "all", deadline, whenEmpty: [{ type: "administrators" }] }),
      next: by("cy", { pick: { by: "previous" } }),
    };
    const request = scenario(flow(steps)).start("root");
    const task = request.taskOf("dee");
    const routes = [
      () => request.repair("Reassign", { target: task, to: ["root"] }),
      () => request.repair("Move", { to: "end" }),
      () => request.act("dee", "Transfer", { to: "root" }),
      () => request.act("dee", "AddSign", { users: ["root"], position: "after" }),
      () => request.act("dee", "AddCandidates", { users: ["root"] }),
      () => request.act("dee", "Agree", { picks: { next: ["root"] } }),
    ];
    expect(routes.map(reasonOf)).toEqual(routes.map(() => "SELF_APPROVAL"));
    const removal = { task, users: ["dee"], administers: true };
    expect(reasonOf(() => request.act("root", "RemoveActors", removal))).toBe("ACTION_NOT_ALLOWED");

    request.change("dee", { standIns: [{ deputy: "root", flows: [] }] }).wait("2h");
    request.change("eve", { active: false }, "root");
    expect([request.open(), request.incidents()]).toEqual([["step:dee"], ["step:NO_APPROVER"]]);
  });
});

describe("repeat approvers", () => {
  const repeating = (repeatApprover) =>
    scenario(flow({ a: by("bob"), b: by("cy"), c: by("bob", { repeatApprover }), d: by("dee") })).start();

  test("are asked again by default", () => {
    expect(repeating(undefined).agree("bob cy").open()).toEqual(["c:bob"]);
  });

  test("can be skipped across the flow or only next door, which is logged", () => {
    const request = repeating("skip").agree("bob cy");
    expect(request.open()).toEqual(["d:dee"]);
    expect(request.eventsOf("TaskDecidedAutomatically")).toMatchObject([{ node: "c", person: "bob" }]);
    expect(repeating("skipAdjacent").agree("bob cy").open()).toEqual(["c:bob"]);
  });

  test("hard case 5: approvals from before a return cause no skip", () => {
    const request = repeating("skip").agree("bob cy").act("dee", "Return", { to: "b" });
    expect(request.agree("cy").open()).toEqual(["c:bob"]);

    const resubmitted = scenario(
      flow({ a: by("bob", { repeatApprover: "skip" }), b: by("cy", { repeatApprover: "skip" }), c: by("dee") }),
    );
    resubmitted.start().agree("bob cy").act("dee", "ReturnToStarter");
    expect(resubmitted.act("ann", "Resubmit").agree("bob").open()).toEqual(["b:cy"]);
  });
});

describe("nobody found", () => {
  const empty = (whenEmpty) =>
    scenario(flow({ step: by("dee", { whenEmpty }) }))
      .change("dee", { active: false })
      .start();

  test("is an incident by default, which a retry or a reassignment repairs", () => {
    expect(empty(undefined).incidents()).toEqual(["step:NO_APPROVER"]);
    expect(empty(undefined).change("dee", { active: true }).repair("RetryIncident").open()).toEqual(["step:dee"]);
    expect(
      empty(undefined)
        .repair("Reassign", { to: ["eve"] })
        .open(),
    ).toEqual(["step:eve"]);
  });

  test("can go to a fallback, who passes the same-person rule too, or pass with a note", () => {
    expect(empty([{ type: "users", users: ["ann"] }]).open()).toEqual(["step:lee"]);
    expect(empty("pass").eventsOf("StepSkipped")[0].why).toContainEqual({ kind: "inactive", person: "dee" });
  });
});
