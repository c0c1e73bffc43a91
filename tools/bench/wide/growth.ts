import { randomUUID } from "node:crypto";
import type { RequestView } from "../../../server/runtime/request-view";
import { approvedBy } from "../../../tests/support/company";
import type { LaunchedAssent } from "../../../tests/support/launch";
import { sketch } from "../../../tests/support/sketch";
import { cast } from "../company";
import { callerOf, type Figure, percentile, samples, timeMs } from "./timing";

/** How the cost of one action grows with the size of its step, and with the length of its request's history. */
export async function growth(assent: LaunchedAssent): Promise<Figure[]> {
  const call = callerOf(assent);
  const act = (username: string, path: string, input: object): Promise<RequestView> =>
    call(username, path, { ...input, idempotencyKey: randomUUID() });
  const start = (flow: string): Promise<RequestView> => act(cast.member, "processInstance.startAndExecute", { flow });

  async function publish(name: string, voters: number): Promise<void> {
    const people = Array.from({ length: voters }, (_, place) => `u${100 + place}`);
    const content = sketch("start > vote > end", { vote: { ...approvedBy(...people), mode: "all" } }, { name });
    await call(cast.administrator, "processDefine.deploy", { content });
  }

  /** Each call times the next vote, on a new request when the last has ended. */
  function voting(flow: string): () => Promise<number> {
    let request: RequestView | undefined;
    return async () => {
      if (request?.state !== "running") request = await start(flow);
      const { id: taskId, actors: [voter = ""] = [] } = request.openTasks[0] ?? {};
      return timeMs(async () => {
        request = await act(voter, "processTask.execute", { taskId, submitType: "AGREE" });
      });
    };
  }

  async function ratio(count: number, large: () => Promise<number>, small: () => Promise<number>): Promise<number> {
    const smalls: number[] = [];
    const larges = await samples(count, async () => {
      smalls.push(await small());
      return large();
    });
    return percentile(0.5, larges) / percentile(0.5, smalls);
  }

  await publish("ten", 10);
  await publish("thousand", 1_000);
  const votes = await ratio(1_000, voting("thousand"), voting("ten"));

  const comment = ({ id }: RequestView): Promise<number> =>
    timeMs(() => act(cast.member, "processInstance.comment", { id, comment: "Any news?" }));
  const old = await start("ten");
  for (let entries = 0; entries < 1_000; entries++) await comment(old);
  const history = await ratio(
    200,
    () => comment(old),
    () => start("ten").then(comment),
  );

  return [
    { what: "a vote among 1,000 people, over one among 10", value: votes, unit: "x", budget: 5 },
    { what: "an action after 1,000 others, over one on a new request", value: history, unit: "x", budget: 2 },
  ];
}
