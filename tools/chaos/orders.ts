import pLimit from "p-limit";
import placeOrder from "../../examples/shop/place-order.json";
import { withConnection } from "../../server/db/postgres/connection";
import { checkBooks, countSagas, ordersFor } from "./books";
import { diceFor } from "./dice";
import { checkPurchases, withPurchase } from "./erp";
import type { Tally } from "./proxy";
import { deploy, onStage, type Plan, type Stage, timeToResume, untilIdle } from "./stage";

export interface OrdersPlan extends Plan {
  orders: number;
  /** The first kill takes both processes, and each later one takes either. */
  kills: number;
}

export interface OrdersFindings {
  problems: string[];
  calls: Tally;
  counts: Record<string, number>;
  resumedAfterMs: number[];
}

const clients = 8;

/** Places orders on two Assent processes while the network misbehaves and the processes die. */
export async function runOrders(plan: OrdersPlan): Promise<OrdersFindings> {
  const dice = diceFor(plan.seed);
  const orders = ordersFor(plan.orders, dice);

  // An order makes at least four calls. The kills are spread over those, each at a random call of its stretch.
  const stretch = (4 * plan.orders) / plan.kills;
  const killAt = Array.from({ length: plan.kills }, (_, n) => stretch * (n + dice(`kill ${n}`)));
  const recoveries: Promise<number>[] = [];
  // The broker goes down as often, killed and stopped in turn, at calls of its own.
  const restartAt = killAt.map((_, n) => stretch * (n + dice(`restart ${n}`)));
  let brokerRestarts = 0;
  let brokerRestart: Promise<void> | undefined;

  async function onCall(count: number, stage: Stage): Promise<void> {
    const { servers, broker } = stage;
    if (broker && !brokerRestart && count >= (restartAt[brokerRestarts] ?? Infinity)) {
      brokerRestart = broker.restart(brokerRestarts++ % 2 ? "SIGTERM" : "SIGKILL").then(() => {
        brokerRestart = undefined;
      });
    }
    const kill = recoveries.length;
    if (count < (killAt[kill] ?? Infinity) || !servers.every(({ port }) => port)) return;
    const victims = servers.filter((_, n) => kill === 0 || n === Math.round(dice(`victim ${kill}`)));
    const dead = Promise.all(victims.map((server) => server.end("SIGKILL")));
    const recovery = dead.then(async () => {
      const [ms] = await Promise.all([timeToResume(stage), ...victims.map((server) => server.start())]);
      return ms;
    });
    // A failure is reported where the recoveries are awaited.
    recovery.catch(() => {});
    recoveries.push(recovery);
    await dead;
  }

  const { calls, caller, servers, purchases } = await onStage(
    plan,
    { processes: [{}, {}], orders, onCall },
    async (stage) => {
      await deploy(stage, withPurchase(placeOrder, "4s"));
      await pLimit(clients).map(orders, ({ name, total }) => {
        const input = { flow: "place-order", form: { customer: name, sku: name, total }, businessKey: name };
        return stage.caller.send({ path: "processInstance.startAndExecute", input, key: () => name });
      });
      await untilIdle(stage);
      await Promise.all([...recoveries, brokerRestart]);
      return stage;
    },
  );

  return withConnection(plan.databaseUrl, async (db) => ({
    problems: [
      ...caller.surprises,
      ...servers.flatMap(({ crashes }) => crashes),
      ...(await checkBooks(db, orders)),
      ...(await checkPurchases(db, purchases)),
    ],
    calls,
    counts: { ...(await countSagas(db)), ...(plan.broker && { brokerRestarts }) },
    resumedAfterMs: await Promise.all(recoveries),
  }));
}
