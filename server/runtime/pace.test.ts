import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { paced } from "./pace";

test("quick work goes straight on, and costly work leaves others many turns of the event loop", async () => {
  const load = { active: 0 };
  const utilization = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue(load);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => load.active);
  onTestFinished(() => utilization.mockRestore());
  onTestFinished(() => clock.mockRestore());
  const breathe = paced();
  const order = [];

  load.active += 1;
  expect(breathe()).toBeUndefined();

  load.active += 2_000;
  const resumed = breathe().then(() => order.push("costly work"));
  for (let turn = 0; turn < 5; turn++) await setImmediate();
  order.push("another's call");
  await resumed;

  expect(order).toEqual(["another's call", "costly work"]);
});
