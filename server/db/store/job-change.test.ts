import { expect, test } from "vitest";
import { backoffMs } from "../../runtime/jobs/backoff";
import { netChanges } from "./job-change";

const add = { type: "add", kind: "call", key: "k", payload: 1, runAt: 5 };
const [drop, stop, hurry] = ["drop", "stop", "hurry"].map((type) => ({ type, key: "k" }));

test.each([
  ["a drop cancels an add", [add, drop], [drop]],
  ["an add replaces what was dropped or stopped", [stop, drop, add], [add]],
  ["a job that is added and stopped starts stopped", [add, stop, hurry], [{ ...add, runAt: undefined, stopped: true }]],
  ["a stop outranks a hurry", [hurry, stop, hurry], [stop]],
  ["nothing revives a dropped job", [drop, hurry, stop], [drop]],
])("%s", (_, changes, net) => {
  expect(netChanges(changes)).toEqual(net);
});

test("jobs without a key are all kept", () => {
  const keyless = { ...add, key: undefined };
  expect(netChanges([keyless, keyless])).toHaveLength(2);
});

test.each([
  [1, 100],
  [3, 400],
  [5, 1_000],
  [5_000, 1_000],
])("after failure %i the wait is spread over the upper half of %i ms", (failures, ceiling) => {
  const waits = Array.from({ length: 200 }, () => backoffMs({ firstDelayMs: 100, maxDelayMs: 1_000 }, failures));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(ceiling / 2);
  expect(Math.max(...waits)).toBeLessThanOrEqual(ceiling);
  expect(new Set(waits).size).toBeGreaterThan(10);
});
