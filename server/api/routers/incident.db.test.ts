import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people } from "../../../tests/support/office";
import { command, startSaga } from "../../../tests/support/saga";

const reason = "Looked into it";

test("incidents reach a flow's owners and administrators, who retry many at once", async () => {
  const assent = await testAssent({ people });
  const flow = await officeOf(assent).publish("start > boss > end");
  const [older, newer] = await assent.as("cat").processInstance.startMany({ requests: [{ flow }, { flow }] });
  const { incident } = assent.as("olga");

  const first = await incident.list({ limit: 1 });
  const items = [...first.items, ...(await incident.list({ cursor: first.nextCursor })).items];
  const ids = items.map(({ id }) => id);

  expect(items).toMatchObject([
    { instanceId: newer.request.id, reason: "NO_APPROVER", repairs: ["retry", "reassign"] },
    { instanceId: older.request.id },
  ]);
  expect([(await assent.as("admin").incident.list()).total, (await assent.as("cat").incident.list()).total]).toEqual([
    2, 0,
  ]);
  expect(await assent.as("cat").incident.retry({ ids, reason })).toMatchObject(
    Array(2).fill({ reason: "ACCESS_DENIED" }),
  );

  await assent.as("admin").directory.import({ users: [{ username: "cat", name: "Cat", manager: "bob" }] });
  expect(await incident.retry({ ids, reason })).toMatchObject(
    Array(2).fill({ request: { openTasks: [{ actors: ["bob"] }] } }),
  );
  expect(await incident.list()).toMatchObject({ total: 0, items: [] });
});

test.each([
  ["giveUp", "failed", ["/pay/undo"]],
  ["settleByHand", "completed", []],
])("%s ends a call that gets no answer", async (repair, state, undos) => {
  const { admin, service, work, advance } = await startSaga([command("pay")], {
    script: { "/pay": Array(9).fill(500) },
  });
  await work(1);
  advance(20);
  const { incidents } = await work(1);

  expect(await admin.incident[repair]({ ids: [incidents[0].id], reason })).toMatchObject([{ ok: true }]);

  expect(await work(3)).toMatchObject({ state, incidents: [] });
  expect(service.paths().filter((path) => path !== "/pay")).toEqual(undos);
});
