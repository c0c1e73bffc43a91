import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { z } from "zod";
import { migrate } from "../server/postgres/migrate";
import { startThrowawayServer } from "../server/postgres/throwaway-server";
import { runChaos } from "./chaos";

const resumeWithinMs = 15_000;
const count = z.coerce.number().int().min(0);
const optionsSchema = z.object({
  seed: count.default(() => randomInt(1_000_000)),
  orders: count.min(1).max(10_000).default(1_000),
  kills: count.max(50).default(8),
  "random-keys": z.boolean().default(false),
});

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: { seed: text, orders: text, kills: text, "random-keys": { type: "boolean" } },
});
const { data: options, error } = optionsSchema.safeParse(values);
if (error) {
  console.error(z.prettifyError(error));
  process.exit(2);
}

const { seed, orders, kills, "random-keys": randomKeys } = options;
console.log(`Placing ${orders} orders on two processes, with up to ${kills} kills (--seed ${seed})`);
const postgres = await startThrowawayServer({});
try {
  await migrate(postgres.url);
  const began = Date.now();
  const plan = { databaseUrl: postgres.url, seed, orders, kills, randomKeys, withinMs: 600_000 };
  const { problems, calls, counts, resumedAfterMs } = await runChaos(plan);
  if (resumedAfterMs.some((ms) => ms > resumeWithinMs)) problems.push("work took over 15 s to resume");

  console.log(`Took ${seconds(Date.now() - began)} s`);
  console.log("Calls:", calls);
  console.log("Orders:", counts);
  console.log(`Seconds until work resumed, for each kill: ${resumedAfterMs.map(seconds).join(", ") || "no kills"}`);
  console.log(problems.length > 0 ? problems.map((problem) => `RED ${problem}`).join("\n") : "The books balance.");
  process.exitCode = problems.length > 0 ? 1 : 0;
} finally {
  await postgres.stop();
}

function seconds(ms: number): string {
  return (ms / 1_000).toFixed(1);
}
