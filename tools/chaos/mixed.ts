import { json } from "node:stream/consumers";
import { listenOnLoopback } from "../../examples/loopback";
import type { AppEvent } from "../../server/features/messaging/webhooks/app-event";
import type { Unheld } from "../../server/features/requests/unheld";
import { startNetwork } from "../../tests/support/network";
import type { Evidence } from "./audit";
import { ordersFor } from "./books";
import { Company } from "./company";
import { diceFor } from "./dice";
import { Faults } from "./faults";
import { allowance, expense, order, people } from "./flows";
import type { Tally } from "./proxy";
import { deploy, onStage, type Plan, type Stage, untilIdle } from "./stage";
import { until } from "./until";

export interface MixedPlan extends Plan {
  /** The run goes on until at least this many are acknowledged. */
  actions: number;
  /** How many requests are being worked on at once. */
  callers: number;
  /** A round has each kind of fault once. PostgreSQL is restarted, so it must be a private server of the run's own. */
  rounds: number;
  poolerUrl?: string;
  onFault?(kind: string, acknowledged: number): void;
}

export interface MixedRun {
  evidence: Evidence;
  faults: Pick<Faults, "done" | "resumedAfterMs">;
  calls: Tally;
  retries: Record<string, number>;
}

/** Approvals, timers, sagas and webhooks on three processes, while those, PostgreSQL and the network fail. */
export async function runMixed(plan: MixedPlan): Promise<MixedRun> {
  const orders = ordersFor(500 + Math.ceil(plan.actions / 50), diceFor(plan.seed));
  const delivered: AppEvent[] = [];
  const endpoint = await listenOnLoopback(async (request, response) => {
    await json(request).then(
      (event) => delivered.push(event as AppEvent),
      () => {},
    );
    response.end();
  });
  // One process reaches the database over a network that can fail.
  const network = await startNetwork(plan.poolerUrl ?? plan.databaseUrl);
  const pooled = { ASSENT_POOLER_URL: plan.poolerUrl };
  const processes = [{ [plan.poolerUrl ? "ASSENT_POOLER_URL" : "DATABASE_URL"]: network.url }, pooled, pooled];

  try {
    return await onStage(plan, { processes, orders }, async (stage) => {
      const { caller, servers, db, calls } = stage;
      await db.query("CREATE TABLE promised (request_id bigint)");
      await caller.ask("directory.import", { users: people });
      await caller.ask("balance.save", allowance);
      await caller.ask("balance.runRule", { balance: allowance.name });
      for (const flow of [expense, order]) await deploy(stage, flow);
      await caller.ask("webhook.create", { url: endpoint.url, events: ["request.ended"] });
      await caller.ask("webhook.create", { url: endpoint.url, events: ["request.started"], flows: ["order"] });

      const company = new Company(stage, orders, plan.randomKeys);
      const faults = new Faults(stage, network);
      const unheld = await workThroughFaults(plan, stage, company, faults);
      await untilIdle(stage);

      const { acknowledged, refused, contradicted, leftOpen, placed } = company;
      const evidence = {
        ...{ acknowledged, refused, contradicted, leftOpen, placed, delivered, unheld },
        purchases: stage.purchases,
        heard: servers.flatMap(({ heard }) => heard),
        surprises: caller.surprises,
        crashes: servers.flatMap(({ crashes }) => crashes),
      };
      return { evidence, faults, calls, retries: caller.retries };
    });
  } finally {
    network.close();
    await endpoint.close();
  }
}

/** Gives the requests that nothing held at the end of some fault, while timers and calls were under way. */
async function workThroughFaults(plan: MixedPlan, stage: Stage, company: Company, faults: Faults): Promise<string[]> {
  const { acknowledged } = company;
  const count = plan.rounds * faults.kinds.length;
  const aftermaths: Promise<Unheld[]>[] = [];

  async function work(): Promise<void> {
    while (acknowledged.length < plan.actions || aftermaths.length < count) await company.next();
  }

  async function harm(): Promise<void> {
    for (let n = 0; n < count; n++) {
      const at = acknowledged.length + ((0.5 + stage.dice(`gap ${n}`)) * plan.actions) / (count + 1);
      await until(stage.deadline, () => acknowledged.length >= at);
      const { kind, over } = await faults.begin(n);
      plan.onFault?.(kind, acknowledged.length);
      const aftermath = over.then(() => stage.caller.ask<Unheld[]>("processInstance.unheld", {}));
      // A failure is reported below.
      aftermath.catch(() => {});
      aftermaths.push(aftermath);
    }
  }

  await Promise.all([harm(), ...Array.from({ length: plan.callers }, work)]);
  return (await Promise.all(aftermaths)).flat().map(({ id, missing }) => `request ${id} without ${missing}`);
}
