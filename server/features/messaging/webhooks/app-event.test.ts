import { expect, test } from "vitest";
import { appEventsOf } from "./app-event";

test.each([
  [true, "task.agreed"],
  [false, "task.rejected"],
])("a deadline's decision of %s is told as %s", (agreed, type) => {
  const events = [{ type: "TaskDecidedAutomatically", node: "boss", task: 3, agreed }];
  const told = appEventsOf({ instanceId: "1", flow: "leave", businessKey: null }, { seq: 2, at: new Date(0), events });
  expect(told).toMatchObject([{ type, data: { taskId: "1-3", node: "boss", automatic: true, actor: undefined } }]);
});
