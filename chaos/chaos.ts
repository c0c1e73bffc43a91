import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type pg from "pg";
import placeOrder from "../examples/shop/place-order.json";
import { fillShop, startShop } from "../examples/shop/shop";
import { connect } from "../server/postgres/connection";
import { checkBooks, type Order, stockOfEach } from "./books";
import { diceFor } from "./dice";
import { startProxy, type Tally } from "./proxy";
import { Server } from "./server";

export interface Plan {
  /** A migrated database that holds nothing else. */
  databaseUrl: string;
  seed: number;
  orders: number;
  /** The first kill takes both processes, and each later one takes either. */
  kills: number;
  randomKeys: boolean;
  /** Orders that are still open by then count as problems. */
  withinMs: number;
}

export interface Findings {
  problems: string[];
  calls: Tally;
  counts: { completed: number; failed: number; refunded: number; attemptsLost: number };
  /** For each kill, the time until every job that was leased at that moment had been claimed again or finished. */
  resumedAfterMs: number[];
}

const clients = 8;
const lookEveryMs = 100;

/** Places orders on two Assent processes while the network misbehaves and the processes die. */
export async function runChaos(plan: Plan): Promise<Findings> {
  const { databaseUrl, randomKeys } = plan;
  const dice = diceFor(plan.seed);
  const deadline = Date.now() + plan.withinMs;
  const orders = Array.from({ length: plan.orders }, (_, n) => ({
    name: `order-${n}`,
    total: (1 + dice(`total ${n}`) * 600).toFixed(2),
  }));
  const secret = randomBytes(24).toString("hex");
  const servers = [new Server(databaseUrl, secret), new Server(databaseUrl, secret)] as const;
  const either = (question: string): Server => servers[dice(question) < 0.5 ? 0 : 1];

  // An order makes at least four calls. The kills are spread over those, each at a random call of its stretch.
  const stretch = (4 * plan.orders) / plan.kills;
  const killAt = Array.from({ length: plan.kills }, (_, n) => stretch * (n + dice(`kill ${n}`)));
  const recoveries: Promise<number>[] = [];

  async function onCall(count: number): Promise<void> {
    const kill = recoveries.length;
    if (count < (killAt[kill] ?? Infinity) || !servers.every(({ client }) => client)) return;
    const victims = kill === 0 ? servers : [either(`victim ${kill}`)];
    const dead = Promise.all(victims.map((server) => server.kill()));
    const recovery = dead.then(async () => {
      const [ms] = await Promise.all([timeToResume(query, deadline), ...victims.map((server) => server.start())]);
      return ms;
    });
    // A failure is reported where the recoveries are awaited.
    recovery.catch(() => {});
    recoveries.push(recovery);
    await dead;
  }

  /** Like a careful caller, tries either process under one key until it has an answer. */
  async function place({ name, total }: Order): Promise<void> {
    const start = { flow: "place-order", form: { customer: name, sku: name, total }, businessKey: name };
    let tries = 0;
    await until(deadline, async () => {
      const { client } = either(`${name} ${tries++}`);
      return client?.processInstance.startAndExecute.mutate({ ...start, idempotencyKey: name }).catch(() => false);
    });
  }

  const db = await connect(databaseUrl);
  const inTurn = pLimit(1);
  const query: Query = (text, values) => inTurn(() => db.query(text, values));
  const shop = await startShop({ databaseUrl });
  const proxy = await startProxy({ target: shop.url, dice, randomKeys, onCall });
  try {
    const names = orders.map(({ name }) => name);
    await fillShop(databaseUrl, names, Object.fromEntries(names.map((name) => [name, stockOfEach])));
    const [admin] = await Promise.all([servers[0].start(), servers[1].start()]);
    await admin.connection.save.mutate({ name: "shop", baseUrl: proxy.url, concurrency: 100 });
    await admin.processDefine.deploy.mutate({ content: placeOrder });

    await pLimit(clients).map(orders, place);
    await until(
      deadline,
      async () => !(await query("SELECT FROM process_instance WHERE ended_at IS NULL LIMIT 1")).rowCount,
    );
    const resumedAfterMs = await Promise.all(recoveries);
    await proxy.close();
    return { problems: await checkBooks(db, orders), calls: proxy.tally, counts: await countsIn(db), resumedAfterMs };
  } finally {
    await Promise.all(servers.map((server) => server.kill()));
    await proxy.close();
    await shop.close();
    await db.end();
  }
}

type Query = (text: string, values?: unknown[]) => Promise<pg.QueryResult>;

async function timeToResume(query: Query, deadline: number): Promise<number> {
  const killedAt = Date.now();
  const claims = "SELECT id || ' ' || attempts AS claim FROM job WHERE leased";
  const held = (await query(claims)).rows.map(({ claim }) => claim);
  await until(deadline, async () => !(await query(claims)).rows.some(({ claim }) => held.includes(claim)));
  return Date.now() - killedAt;
}

async function until(deadline: number, done: () => Promise<unknown>): Promise<void> {
  while (Date.now() < deadline && !(await done())) await sleep(lookEveryMs);
}

async function countsIn(db: pg.Client): Promise<Findings["counts"]> {
  const { rows } = await db.query(`
    SELECT (SELECT count(*)::int FROM process_instance WHERE status = 'completed') AS completed,
           (SELECT count(*)::int FROM process_instance WHERE status = 'failed') AS failed,
           (SELECT count(refunded_at)::int FROM payments.charge) AS refunded,
           (SELECT count(*)::int FROM call_attempt WHERE outcome = 'lost') AS "attemptsLost"`);
  return rows[0];
}
