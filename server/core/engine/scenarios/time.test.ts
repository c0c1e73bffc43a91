import { describe, expect, test } from "vitest";
import { by, flow } from "../../../../tests/support/engine/flows";
import { monday, scenario } from "../../../../tests/support/engine/scenario";
import { defaultCalendar, openTasks, wakeAt } from "..";

const hour = 3_600_000;
const timed = (settings, people = "bob", setting = {}) =>
  scenario(flow({ step: by(people, settings), next: by("dee") }), setting).start();
const within = (after, action) => ({ deadline: { due: { after }, action } });

describe("working time", () => {
  const dueIn = (after, calendar, from = "2027-01-08T15:00:00Z") => {
    const request = scenario(flow({ step: by("bob", within(after)) }), {
      calendar: { ...defaultCalendar, ...calendar },
    });
    request.now = Date.parse(from);
    return new Date(wakeAt(request.start().state)).toISOString().slice(0, 16);
  };

  test("skips nights, weekends and holidays, and counts extra workdays", () => {
    expect(dueIn("2h", {})).toBe("2027-01-08T17:00");
    expect(dueIn("3h", {})).toBe("2027-01-11T10:00");
    expect(dueIn("1d", {})).toBe("2027-01-11T15:00");
    expect(dueIn("3h", { holidays: ["2027-01-11"] })).toBe("2027-01-12T10:00");
    expect(dueIn("3h", { extraWorkdays: ["2027-01-09"] })).toBe("2027-01-09T10:00");
  });

  test("follows the calendar's time zone and its lunch break", () => {
    const hours = [
      { from: "09:00", to: "12:00" },
      { from: "13:00", to: "18:00" },
    ];
    expect(dueIn("4h", { timeZone: "Asia/Shanghai", hours })).toBe("2027-01-11T06:00");
  });

  test("keeps office hours across a change to summer time", () => {
    expect(dueIn("2h", { timeZone: "Europe/Berlin" }, "2027-03-26T15:00:00Z")).toBe("2027-03-29T08:00");
  });
});

describe("deadlines", () => {
  test("hard case 20: with none, an answer after 45 days goes through", () => {
    expect(timed({}).wait("45d").agree("bob").open()).toEqual(["next:dee"]);
  });

  test("reminders repeat until the step closes", () => {
    const request = timed({ reminder: { first: { after: "2h" }, repeat: { after: "4h" } } }).wait("7h");
    expect(request.eventsOf("StepReminded")).toMatchObject([{ users: ["bob"] }, { users: ["bob"] }]);
    expect(wakeAt(request.agree("bob").state)).toBeUndefined();
  });

  test("by default a deadline only marks the step overdue", () => {
    const request = timed(within("2h")).wait("9d");
    expect([request.open(), request.eventsOf("StepOverdue").length]).toEqual([["step:bob"], 1]);
  });

  test("can escalate, pass or reject", () => {
    expect(timed(within("2h", "escalate")).wait("119m").open()).toEqual(["step:bob"]);
    expect(timed(within("2h", "escalate")).wait("2h").open()).toEqual(["step:bob,lee"]);
    expect(timed(within("2h", "pass")).wait("2h").open()).toEqual(["next:dee"]);
    expect(timed(within("2h", "reject")).wait("2h").state.status).toBe("rejected");
  });

  test("in turn, each person gets the whole time", () => {
    const request = timed({ mode: "inTurn", ...within("2h", "pass") }, "bob cy eve")
      .wait("1h")
      .agree("bob");
    expect(wakeAt(request.state)).toBe(monday + 3 * hour);
    expect(request.wait("2h").open()).toEqual(["step:eve"]);
  });

  test("stand still while the request is suspended", () => {
    const request = timed(within("2h", "reject")).wait("1h").repair("Suspend").wait("3h").repair("Resume");
    expect([request.open(), wakeAt(request.state)]).toEqual([["step:bob"], monday + 5 * hour]);
  });
});

describe("timer nodes", () => {
  const form = [{ key: "day", type: "date", label: "Day" }];
  const waiting = (until) => scenario(flow({ pause: { type: "timer", until }, step: by("bob") }, undefined, { form }));

  test("hold the request until their time", () => {
    const request = waiting({ field: "day" }).start("ann", { day: "2027-01-06" }).wait("1d");
    expect(request.open()).toEqual([]);
    expect(request.wait("1d").open()).toEqual(["step:bob"]);
    expect(wakeAt(waiting({ nextTimeOfDay: "08:30" }).start().state)).toBe(monday + 23.5 * hour);
  });

  test("raise an incident when their field is blank", () => {
    expect(waiting({ field: "day" }).start().incidents()).toEqual(["pause:NO_DUE_TIME"]);
  });
});

describe("a time that is read from a field", () => {
  const form = [{ key: "by", type: "dateTime", label: "By" }];
  const due = { field: "by" };
  const inHours = (hours) => ({ by: new Date(monday + hours * hour).toISOString() });
  const editing = { mode: "all", fields: { by: "edit" }, guards: [] };
  const started = (steps, rest) => scenario(flow(steps, undefined, { form, ...rest })).start("ann", inHours(2));
  const rejecting = () => started({ step: by("bob cy", { ...editing, deadline: { due, action: "reject" } }) });

  test("moves a step's deadline when the field is edited", () => {
    expect(rejecting().agree("bob", inHours(9)).wait("8h").state.status).toBe("running");
    expect(rejecting().agree("bob", inHours(9)).wait("9h").state.status).toBe("rejected");
    expect(rejecting().agree("bob", inHours(1)).wait("1h").state.status).toBe("rejected");
    expect(rejecting().agree("bob", { by: null }).wait("9d").state.status).toBe("running");
  });

  test("does not reject at the old time a request that was saved with it", () => {
    const request = rejecting().agree("bob", inHours(9));
    const { timedAt, ...ballot } = request.state.tokens[0].ballot;
    request.state.tokens[0].ballot = { ...ballot, dueAt: monday + 2 * hour };
    expect([request.wait("3h").state.status, wakeAt(request.state)]).toEqual(["running", monday + 9 * hour]);
  });

  test("makes an overdue step due again, and moves its reminder", () => {
    const request = started({ step: by("bob cy", { ...editing, deadline: { due }, reminder: { first: due } }) });
    expect(openTasks(request.wait("3h").agree("bob", inHours(9)).state)).toMatchObject([{ overdue: undefined }]);
    request.wait("6h");
    expect([request.eventsOf("StepOverdue").length, request.eventsOf("StepReminded").length]).toEqual([2, 2]);
  });

  test("moves the whole request's due time", () => {
    const request = started({ step: by("bob cy", editing) }, { due }).agree("bob", inHours(9));
    expect(request.state.dueAt).toBe(monday + 9 * hour);
  });

  test("makes a timer that has fired wait again", () => {
    const request = started({ pause: { type: "timer", until: due }, step: by("bob", editing), next: by("dee") });
    expect(request.wait("2h").agree("bob", inHours(9)).open()).toEqual([]);
    expect(request.wait("7h").open()).toEqual(["next:dee"]);
  });
});
