import { EventEmitter } from "node:events";
import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { waitForTurn } from "./caller-limit";

test.each([
  ["are light", { active: 5, idle: 20 }, 16],
  ["keep the process busy", { active: 500, idle: 0 }, 2],
  ["keep only the database busy", { active: 5, idle: 3_000 }, 2],
])("a caller whose calls %s has a limited number under way", async (_, spent, limit) => {
  const utilization = vi.spyOn(performance, "eventLoopUtilization").mockReturnValue(spent);
  const runtime = {};
  const running = [];
  const responses = Array.from({ length: 60 }, () => Object.assign(new EventEmitter(), { writableEnded: true }));
  onTestFinished(() => {
    for (const response of responses) response.emit("close");
    utilization.mockRestore();
  });
  for (const response of responses) {
    const turn = waitForTurn({ runtime, request: { headers: {} }, response }, { username: "ann" }, "call");
    turn.then(() => running.push(response)).catch(() => {});
  }

  for (let ended = 0; ended < 20; ended++) {
    await setImmediate();
    running.shift().emit("close");
  }
  await setImmediate();

  expect(running).toHaveLength(limit);
});
