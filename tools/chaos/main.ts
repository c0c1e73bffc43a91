import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { z } from "zod";
import { withConnection } from "../../server/db/postgres/connection";
import { migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { exitAfter, type Lifetime, runToEnd } from "../../server/host/process/lifetime";
import { requireProgram } from "../../server/machine/install";
import { rabbitmq } from "../../tests/support/rabbitmq";
import { audit } from "./audit";
import { countSagas } from "./books";
import { bundleAssent } from "./bundle";
import { runFailover } from "./failover";
import { runMixed } from "./mixed";
import { runOrders } from "./orders";
import { startPgBouncer } from "./pgbouncer/start";
import type { Plan } from "./stage";

const resumeWithinMs = 15_000;
const runs = { orders, mixed, failover };
const count = z.coerce.number().int().min(0);
const optionsSchema = z.object({
  runs: z.array(z.enum(["orders", "mixed", "failover"])),
  seed: count.default(() => randomInt(1_000_000)),
  orders: count.min(1).max(10_000).default(1_000),
  kills: count.max(50).default(8),
  actions: count.min(1).max(500_000).default(100_000),
  rounds: count.max(50).default(5),
  pgbouncer: z.boolean().default(false),
  broker: z.boolean().default(false),
  "random-keys": z.boolean().default(false),
  "lose-commits": z.boolean().default(false),
});
type Options = z.infer<typeof optionsSchema>;

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...{ seed: text, orders: text, kills: text, actions: text, rounds: text },
    ...{ pgbouncer: flag, broker: flag, "random-keys": flag, "lose-commits": flag },
  },
});
const { data: options, error } = optionsSchema.safeParse({
  ...values,
  runs: positionals.length > 0 ? positionals : Object.keys(runs),
});
if (error) {
  console.error(z.prettifyError(error));
  process.exit(2);
}

await exitAfter(
  runToEnd(async (lifetime) => {
    if (options.broker) await requireProgram(rabbitmq);
    const { program } = await lifetime.hold(bundleAssent, ({ remove }) => remove());
    for (const name of options.runs) {
      const durability = { synchronous_commit: options["lose-commits"] ? "off" : "on" };
      const { url: databaseUrl } = await lifetime.hold(
        () => startThrowawayServer({ ...durability, max_connections: "200" }),
        ({ stop }) => stop(),
      );
      await migrate(databaseUrl);
      const began = Date.now();
      const { seed, "random-keys": randomKeys } = options;
      const broker = options.broker && name !== "failover";
      const problems = await runs[name](
        { program, databaseUrl, seed, randomKeys, broker, withinMs: 600_000 },
        options,
        lifetime,
      );
      console.log(`Took ${seconds([Date.now() - began])} s`);
      console.log(problems.map((problem) => `RED ${problem}`).join("\n") || "Every check holds.");
      if (problems.length > 0) process.exitCode = 1;
    }
  }),
);

async function orders(plan: Plan, { orders, kills }: Options): Promise<string[]> {
  console.log(`Placing ${orders} orders on two processes, with up to ${kills} kills (--seed ${plan.seed})`);
  const { problems, calls, counts, resumedAfterMs } = await runOrders({ ...plan, orders, kills });
  console.log("Sagas:", counts);
  console.log("Calls:", calls);
  console.log(`Seconds until work resumed, for each kill: ${seconds(resumedAfterMs)}`);
  return resumedAfterMs.some((ms) => ms > resumeWithinMs) ? [...problems, "work took over 15 s to resume"] : problems;
}

async function mixed(plan: Plan, { actions, rounds, pgbouncer }: Options, lifetime: Lifetime): Promise<string[]> {
  console.log(`Taking ${actions} actions on three processes, with ${rounds} rounds of faults (--seed ${plan.seed})`);
  const pooler = pgbouncer
    ? await lifetime.hold(
        () => startPgBouncer(plan.databaseUrl),
        ({ stop }) => stop(),
      )
    : undefined;
  const { evidence, faults, calls, retries } = await runMixed({
    ...plan,
    withinMs: plan.withinMs + 30 * actions,
    actions,
    rounds,
    callers: 16,
    poolerUrl: pooler?.url,
    onFault: (kind, acknowledged) => console.log(`  ${kind} after ${acknowledged} actions`),
  });
  const { acknowledged, refused, heard, delivered, leftOpen } = evidence;
  const seen = Object.entries({ acknowledged, refused, heard, delivered, leftOpen });
  console.log("Seen:", Object.fromEntries(seen.map(([name, { length }]) => [name, length])));
  console.log("Retries:", retries);
  console.log("Calls:", calls);
  for (const [kind, times] of Object.entries(faults.resumedAfterMs)) {
    console.log(`Seconds until work resumed, for each ${kind}: ${seconds(times)}`);
  }
  console.log("Sagas:", await withConnection(plan.databaseUrl, countSagas));
  return audit(plan, evidence);
}

async function failover(plan: Plan, { orders }: Options): Promise<string[]> {
  console.log(`Placing ${orders} orders through a failover to a replica that lags (--seed ${plan.seed})`);
  const { problems, counts, retries } = await runFailover({ ...plan, orders });
  console.log("Requests:", counts);
  console.log("Retries:", retries);
  return problems;
}

function seconds(times: number[]): string {
  return times.map((ms) => (ms / 1_000).toFixed(1)).join(", ") || "none";
}
