import { expect, test } from "vitest";
import { approval, startSaga } from "../../../tests/support/saga";

const inAnHour = { after: "1h", clock: "elapsed" };
const guarded = { interceptors: { after: ["rule"] } };
const timer = { id: "wait", type: "timer", until: inAnHour, ...guarded };
const deadline = approval("wait", "bob", { deadline: { due: inAnHour, action: "pass" }, ...guarded });

/** A request whose time has come, with a rule that throws whenever time alone moves it, until it is mended. */
async function stuckAt(step) {
  const rule = {
    broken: true,
    run({ actor }) {
      if (rule.broken && actor !== "bob") throw new Error("The rule is broken");
    },
  };
  const saga = await startSaga([step], { config: { interceptors: { rule } } });
  saga.advance(61);
  expect((await saga.work(2)).incidents).toEqual([]);
  const request = await saga.work(3);
  expect(request).toMatchObject({ state: "running", incidents: [{ node: "wait", reason: "TIMER_FAILED" }] });
  return { ...saga, rule, request };
}

test("a timer that a rule keeps voiding raises one incident, and goes on by itself once the rule is mended", async () => {
  const { assent, admin, id, rule, work } = await stuckAt(timer);
  await assent.as("ann").processInstance.comment({ id, comment: "Is anyone there?" });
  expect(await admin.processInstance.unheld()).toEqual([]);
  const history = await assent.runtime.db.history.findMany();
  expect(history.flatMap(({ events }) => events).filter(({ type }) => type === "IncidentRaised")).toHaveLength(1);

  rule.broken = false;

  expect(await work(1)).toMatchObject({ state: "completed", incidents: [] });
});

test("a retry fires it at once, without waiting all over again", async () => {
  const { admin, id, rule, request } = await stuckAt(timer);

  rule.broken = false;
  await admin.incident.retry({ ids: [request.incidents[0].id], reason: "Mended" });

  expect((await admin.processInstance.detail({ id })).state).toBe("completed");
});

test("a deadline does the same, and its people can still decide", async () => {
  const { assent, request } = await stuckAt(deadline);

  const decided = await assent.as("bob").processTask.execute({ taskId: request.openTasks[0].id, submitType: "AGREE" });

  expect(decided).toMatchObject({ state: "completed", incidents: [] });
});
