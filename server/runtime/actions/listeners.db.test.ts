import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people, taskOf } from "../../../tests/support/office";
import { signal } from "../../../tests/support/signal";

async function listening(listeners, options = {}) {
  const assent = await testAssent({ people, config: { listeners }, ...options });
  const office = officeOf(assent);
  return { assent, ...office, flow: await office.publish("start > bob > end") };
}

test("a listener hears every event in order, each with an id of its own", async () => {
  const events = [];
  const { assent, flow, start, decide } = await listening({ all: { onOthers: (event) => events.push(event) } });

  const request = await start(flow);
  await decide("bob", request);
  await assent.heard();

  expect(events.map(({ type }) => type)).toEqual([
    "FlowPublished",
    "RequestStarted",
    "StepAssigned",
    "TaskOpened",
    "TaskAgreed",
    "TaskClosed",
    "RequestEnded",
  ]);
  expect(events[3]).toMatchObject({
    flow,
    version: 1,
    instanceId: request.id,
    taskId: taskOf("bob", request),
    actors: ["bob"],
  });
  expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
});

test("one that throws, hangs or meddles holds up neither the caller nor the others", async () => {
  const told = signal();
  const released = signal();
  const { flow, start } = await listening({
    throws: { onOthers: () => JSON.parse("{") },
    hangs: { on: { TaskOpened: () => released } },
    meddles: { on: { TaskOpened: ({ actors }) => actors.pop() } },
    works: { on: { TaskOpened: ({ actors }) => told.fire(actors) } },
  });

  expect((await start(flow)).state).toBe("running");
  expect(await told).toEqual(["bob"]);
  released.fire();
});

test("one that hangs on an event still gets the next", async () => {
  const next = signal();
  const on = { RequestStarted: () => new Promise(() => {}), TaskOpened: ({ node }) => next.fire(node) };
  const { flow, start } = await listening({ slow: { on } }, { timeouts: { listenerMs: 20 } });

  await start(flow);

  expect(await next).toBe("bob");
});

test("a listener's own calls run in a transaction of their own, on what was committed", async () => {
  const commented = signal();
  const RequestStarted = ({ instanceId: id }) =>
    commented.fire(assent.as("ann").processInstance.comment({ id, comment: "Heard" }));
  const { assent, flow, start } = await listening({ replies: { on: { RequestStarted } } });

  const request = await assent.transaction(() => start(flow));

  expect((await commented).id).toBe(request.id);
});

test("a durable listener is told by the worker, again and with the same id until it succeeds", async () => {
  const ids = [];
  function RequestStarted({ id }) {
    if (ids.push(id) === 1) throw new Error("not yet");
  }
  const { assent, flow, start } = await listening({ ledger: { durable: true, on: { RequestStarted } } });
  const request = await start(flow);
  await assent.heard();
  expect(ids).toEqual([]);

  for (let run = 0; run < 3; run++) await assent.worker.runDue(Date.now() + 3_600_000);

  expect(ids).toEqual([expect.stringMatching(`^${request.id}-1-0-\\w+$`), ids[0]]);
});

test("a durable listener hears a request's actions in order while one is retried, and other requests meanwhile", async () => {
  const heard = [];
  let failing = "";
  function hear({ type, instanceId }) {
    if (type === "RequestStarted" && instanceId === failing) throw new Error("not yet");
    heard.push(`${type} ${instanceId}`);
  }
  const on = { RequestStarted: hear, RequestEnded: hear };
  const { assent, flow, start, decide } = await listening({ ledger: { durable: true, on } });
  const [held, other] = [await start(flow), await start(flow)];
  failing = held.id;
  for (const request of [held, other]) await decide("bob", request);

  await assent.worker.runDue(Date.now());
  expect(heard.splice(0)).toEqual([`RequestStarted ${other.id}`, `RequestEnded ${other.id}`]);
  failing = undefined;
  await assent.worker.runDue(Date.now());

  expect(heard).toEqual([`RequestStarted ${held.id}`, `RequestEnded ${held.id}`]);
});

test("an entry of the timeline has the id that a listener heard", async () => {
  const ids = [];
  const { assent, flow, start } = await listening({ ear: { on: { RequestStarted: ({ id }) => ids.push(id) } } });
  const { id } = await start(flow);
  await assent.heard();

  const { timeline } = await assent.as("ann").processInstance.detail({ id });

  expect([timeline[0].id]).toEqual(ids);
});
