import { randomUUID } from "node:crypto";
import type { RequestView } from "../../../server/runtime/request-view";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { flowNames } from "../company";
import { phraseOf } from "../generating/vocabulary";
import { callerOf, type Figure, peakMb } from "./timing";

/** Sixteen clients start requests, and list, open and approve them, as fast as they can. Each also loads a page. */
export async function endurance(assent: LaunchedAssent, minutes: number): Promise<Figure[]> {
  const call = callerOf(assent);
  const until = performance.now() + minutes * 60_000;
  let rounds = 0;

  async function round(turn: number): Promise<void> {
    const form = { subject: phraseOf(turn), amount: 100 + (turn % 900) };
    const startInput = { flow: flowNames[turn % flowNames.length], form, idempotencyKey: randomUUID() };
    let request = await call<RequestView>(`u${300 + (turn % 1_500)}`, "processInstance.startAndExecute", startInput);
    for (let [task] = request.openTasks; task; [task] = request.openTasks) {
      const [actor = ""] = task.actors;
      await call(actor, "processTask.todoList");
      await call(actor, "processInstance.detail", { id: request.id });
      const decision = { taskId: task.id, submitType: "AGREE", idempotencyKey: randomUUID() };
      request = await call(actor, "processTask.execute", decision);
    }
    if (turn % 10 === 0) await (await fetch(`${assent.url}/sign-in`)).text();
  }

  const client = async (): Promise<void> => {
    while (performance.now() < until) await round(rounds++);
  };
  const value = await peakMb(assent, () => Promise.all(Array.from({ length: 16 }, client)));
  return [{ what: `memory over ${minutes} minutes and ${rounds} requests`, value, unit: "MB", budget: 400 }];
}
