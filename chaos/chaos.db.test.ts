import { test } from "vitest";
import { freshDatabase } from "../server/testing/database";
import { runChaos } from "./chaos";

const plan = { seed: 1, orders: 40, withinMs: 150_000 };
const options = { concurrent: true, timeout: 180_000 };

test(
  "the books balance after faulty calls and kill -9, from which work resumes unaided",
  options,
  async ({ expect }) => {
    const findings = await runChaos({ ...plan, databaseUrl: await freshDatabase(), kills: 1, randomKeys: false });

    expect(findings.problems).toEqual([]);
    expect(Object.values({ ...findings.calls, ...findings.counts })).not.toContain(0);
  },
);

test("the same run goes red when keys are made random", options, async ({ expect }) => {
  const { problems } = await runChaos({ ...plan, databaseUrl: await freshDatabase(), kills: 0, randomKeys: true });

  expect(problems.map((problem) => problem.split(":")[0])).toEqual(
    expect.arrayContaining([
      "applied twice",
      "failed and not wholly undone",
      "stock does not balance",
      "money does not balance",
    ]),
  );
});
