import { expect, test, vi } from "vitest";
import { signal } from "../../../tests/support/signal";
import { ListenerQueues } from "./listener-queues";

test.each([
  ["10,000 events", 10_000, ""],
  ["64 MB", 8, "x".repeat(8_000_000)],
])("a listener that is %s behind misses new events until it has caught up", async (_, backlog, text) => {
  const log = { error: vi.fn() };
  const queues = new ListenerQueues(log, 60_000);
  const release = signal();
  const heard = [];
  const listener = { onOthers: ({ id }) => release.then(() => heard.push(id)) };
  const send = (id) => queues.send("slow", listener, [{ id, text }]);

  for (let id = 0; id < backlog; id++) send(id);
  send("missed");
  release.fire();
  await queues.heard();
  send("later");
  await queues.heard();

  expect(heard.slice(backlog - 1)).toEqual([backlog - 1, "later"]);
  expect(log.error.mock.calls).toEqual([[{ listener: "slow", events: ["missed"] }, expect.any(String)]]);
});
