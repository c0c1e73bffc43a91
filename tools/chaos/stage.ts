import { randomBytes } from "node:crypto";
import pg from "pg";
import { fillShop, startShop } from "../../examples/shop/shop";
import { type Order, stockOfEach } from "./books";
import { type ShopBroker, startShopBroker, throughBroker } from "./broker";
import { Caller } from "./caller";
import { type Dice, diceFor } from "./dice";
import { type Purchase, startErp } from "./erp";
import { startProxy, type Tally } from "./proxy";
import { Server } from "./server";
import { until } from "./until";

export interface Plan {
  /** From `bundleAssent`. */
  program: string;
  /** A migrated database that holds nothing else. */
  databaseUrl: string;
  seed: number;
  /** Takes idempotency away, to show that the checks notice. */
  randomKeys: boolean;
  /** Sends some of the shop's steps through RabbitMQ, and restarts that too. */
  broker?: boolean;
  /** Work that is not done by then counts as a problem. */
  withinMs: number;
}

interface Cast {
  /** The settings of each process, where they differ from the usual. */
  processes: Record<string, string | undefined>[];
  orders: Order[];
  /** By default the shop shares Assent's database. */
  shopDatabaseUrl?: string;
  /** Called with the number of each call to the shop. The call is held until this resolves. */
  onCall?(count: number, stage: Stage): Promise<void>;
}

/** What every run has: Assent's processes, a caller, and the shop behind a faulty proxy. */
export interface Stage {
  servers: Server[];
  caller: Caller;
  calls: Tally;
  purchases: Purchase[];
  db: pg.Pool;
  dice: Dice;
  deadline: number;
  broker?: ShopBroker;
}

/** Runs `play`, and then ends the processes and lets every late call land. */
export async function onStage<Result>(
  plan: Plan,
  cast: Cast,
  play: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const { program, databaseUrl, randomKeys } = plan;
  const dice = diceFor(plan.seed);
  const deadline = Date.now() + plan.withinMs;
  const adminKey = randomBytes(24).toString("hex");
  const usual = { DATABASE_URL: databaseUrl, ASSENT_SECRET: adminKey, ASSENT_ADMIN_KEY: adminKey };
  const servers = cast.processes.map((settings) => new Server(program, { ...usual, ...settings }));
  const caller = new Caller(servers, { adminKey, dice, deadline });

  const db = new pg.Pool({ connectionString: databaseUrl, max: 2 }).on("error", () => {});
  const { shopDatabaseUrl = databaseUrl } = cast;
  const shop = await startShop({ databaseUrl: shopDatabaseUrl });
  const onCall = async (count: number): Promise<void> => cast.onCall?.(count, stage);
  const proxy = await startProxy({ target: shop.url, dice, randomKeys, onCall });
  const erp = await startErp(dice);
  const stage: Stage = { purchases: erp.purchases, servers, caller, calls: proxy.tally, db, dice, deadline };
  try {
    const names = cast.orders.map(({ name }) => name);
    await fillShop(shopDatabaseUrl, names, Object.fromEntries(names.map((name) => [name, stockOfEach])));
    await Promise.all(servers.map((server) => server.start()));
    await caller.ask("connection.save", { name: "shop", baseUrl: proxy.url, concurrency: 100 });
    // To show that the checks notice, `randomKeys` also claims that the ERP honours keys.
    await caller.ask("connection.save", { name: "erp", baseUrl: erp.url, concurrency: 100, honoursKeys: randomKeys });
    if (plan.broker) {
      stage.broker = await startShopBroker(proxy.url);
      await caller.ask("connection.save", { name: "broker", baseUrl: stage.broker.url, concurrency: 100 });
    }

    return await play(stage);
  } finally {
    await Promise.all(servers.map((server) => server.retire()));
    await stage.broker?.close();
    await proxy.close();
    await erp.close();
    await shop.close();
    await db.end();
  }
}

export async function deploy({ caller, broker }: Stage, flow: object): Promise<void> {
  await caller.ask("processDefine.deploy", { content: broker ? throughBroker(flow) : flow });
}

export async function untilIdle({ db, deadline }: Stage): Promise<void> {
  await until(
    deadline,
    async () => !(await db.query("SELECT FROM job WHERE instance_id IS NOT NULL LIMIT 1")).rowCount,
  );
}

/** The time until every job that is leased now has been claimed again or finished. */
export async function timeToResume({ db, deadline }: Stage): Promise<number> {
  const since = Date.now();
  const claims = async (): Promise<string[]> =>
    (await db.query("SELECT id || ' ' || attempts AS claim FROM job WHERE leased")).rows.map(({ claim }) => claim);
  const held = new Set(await until(deadline, claims));
  await until(deadline, async () => !(await claims()).some((claim) => held.has(claim)));
  return Date.now() - since;
}
