import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { withConnection } from "../../server/db/postgres/connection";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import type { FeedPage } from "../../server/features/messaging/webhooks/feed";
import type { Unheld } from "../../server/features/requests/unheld";
import type { RequestView } from "../../server/runtime/request-view";
import { startNetwork } from "../../tests/support/network";
import { type Replica, startReplica } from "../../tests/support/replica";
import { cancelledOrders, checkSurvivors, type Order, ordersFor } from "./books";
import type { Answer } from "./caller";
import { diceFor } from "./dice";
import { approvedOrder, gate, people } from "./flows";
import { onStage, type Plan, type Stage, untilIdle } from "./stage";
import { until } from "./until";

export interface FailoverPlan extends Plan {
  orders: number;
}

export interface FailoverFindings {
  problems: string[];
  counts: Record<string, number>;
  retries: Record<string, number>;
}

interface Scene {
  replica: Replica;
  shopUrl: string;
  /** Leads the database's address to the replica. */
  switchOver(): void;
}

const survivors = "SELECT business_key, status FROM process_instance WHERE business_key IS NOT NULL";
const clients = 8;
/** How long the address leads to the replica before that takes writes. */
const readOnlyMs = 2_000;

/** Places orders on two processes, which keep running while their database fails over to a replica that lags. */
export async function runFailover(plan: FailoverPlan): Promise<FailoverFindings> {
  const orders = ordersFor(plan.orders, diceFor(plan.seed));
  // The shop must remember what Assent forgets, so it has a server of its own.
  const shop = await startThrowawayServer();
  const replica = await startReplica(plan.databaseUrl, { max_connections: "300" });
  const network = await startNetwork(plan.databaseUrl);
  try {
    const cast = { processes: [{}, {}], orders, shopDatabaseUrl: shop.url };
    const found = await onStage({ ...plan, databaseUrl: network.url }, cast, (stage) =>
      play(stage, orders, { replica, shopUrl: shop.url, switchOver: () => network.redirect(replica.url) }),
    );
    const { rows } = await withConnection(replica.url, (db) => db.query(survivors));
    const breaches = await withConnection(shop.url, (db) => checkSurvivors(db, orders, rows));
    return { ...found, problems: [...found.problems, ...breaches] };
  } finally {
    network.close();
    await Promise.all([replica.stop(), shop.stop()]);
  }
}

async function play(stage: Stage, orders: Order[], { replica, shopUrl, switchOver }: Scene): Promise<FailoverFindings> {
  const { caller, servers, db } = stage;
  const limit = pLimit(clients);
  const start = (flow: string, input: object, key: string): Promise<Answer<RequestView>> =>
    caller.send({ path: "processInstance.startAndExecute", input: { flow, ...input }, as: "starter0", key: () => key });
  async function place(some: Order[]): Promise<RequestView[]> {
    const answers = await limit.map(some, ({ name, total }) =>
      start("order", { form: { customer: name, sku: name, total }, businessKey: name }, name),
    );
    return answers.flatMap(({ data }) => data ?? []);
  }
  const approve = (requests: RequestView[], mayBeGone?: boolean): Promise<Answer<RequestView>[]> =>
    limit.map(requests, ({ openTasks: [task] }) => {
      const input = { taskId: task?.id, submitType: "AGREE" };
      return caller.send({ path: "processTask.execute", input, as: "lead0", key: () => `${task?.id}`, mayBeGone });
    });
  const quarter = (n: number): Order[] => orders.filter((_, index) => index % 4 === n);
  const feed = new FeedReader(stage);

  await caller.ask("directory.import", { users: people });
  await caller.ask("processDefine.deploy", { content: approvedOrder });
  const [waiting, underWay] = [await place(quarter(0)), await place(quarter(1))];
  await approve(underWay);
  await replica.fallBehind();

  // The failover will lose everything from here on. The shop, the feed's reader and each process's caches will remember
  // it.
  const lost = await place(quarter(2));
  await approve(waiting);
  // The orders that will be set back run to their end, so that an owner later finds each standing or wholly undone.
  await untilIdle(stage);
  await approve(lost);
  await caller.ask("processDefine.deploy", { content: gate("start > end") });
  await limit.map(quarter(2), ({ name }) => start("gate", {}, `open ${name}`));
  await feed.catchUp();

  switchOver();
  const [fresh] = await Promise.all([place(quarter(3)), sleep(readOnlyMs).then(replica.promote)]);
  await caller.ask("processDefine.deploy", { content: gate("start > lead > end") });
  const gated = await limit.map(quarter(3), ({ name }) => start("gate", {}, `shut ${name}`));
  const fromOldTabs = await approve(lost, true);
  await approve([...waiting, ...fresh]);
  await untilIdle(stage);

  const held = await incidentsOf(stage);
  // An owner compares with the shop. What it has undone is called afresh, and the rest stands.
  const undone = await withConnection(shopUrl, cancelledOrders);
  const afresh = new Set(held.flatMap(({ name }) => (undone.includes(name) ? name : [])));
  for (const order of orders) order.redone = afresh.has(order.name);
  await limit.map(held, ({ id, name }) =>
    caller.ask("incident.reconcile", { ids: [id], afresh: afresh.has(name) ? "all" : [], reason: "Compared" }),
  );
  await untilIdle(stage);

  const actions = (await db.query("SELECT instance_id || '-' || seq AS id FROM history WHERE seq = 1")).rows;
  await until(Date.now() + 10_000, async () => (await feed.catchUp()) && actions.every(({ id }) => feed.saw(id)));
  const breaches = {
    "a lost request's id was given again": fresh.filter(({ id }) => lost.some((each) => each.id === id)),
    "a lost request's task could be decided": fromOldTabs.filter(({ refused }) => refused !== "REQUEST_NOT_FOUND"),
    "a lost version of a flow was run": gated.filter(({ data }) => data?.state !== "running"),
    "a request that was set back did not wait": waiting.filter(({ id }) => !held.some((each) => each.request === id)),
    "the feed skipped a start": actions.filter(({ id }) => !feed.saw(id)),
    "the feed repeated an event": feed.repeated,
    "nothing holds a request": await caller.ask<Unheld[]>("processInstance.unheld", {}),
  };
  return {
    problems: [
      ...caller.surprises,
      ...servers.flatMap(({ crashes }) => crashes),
      ...Object.entries(breaches).flatMap(([breach, { length }]) => (length > 0 ? `${breach}: ${length}` : [])),
    ],
    counts: { lost: lost.length, heldForAnOwner: held.length, startedSince: fresh.length },
    retries: caller.retries,
  };
}

async function incidentsOf({ db }: Stage): Promise<{ id: string; request: string; name: string }[]> {
  const { rows } = await db.query(`
    SELECT instance_id || '-' || incident.number AS id, instance_id AS request, business_key AS name
    FROM incident JOIN process_instance p ON p.id = instance_id WHERE reason = 'DATABASE_RESTORED'`);
  return rows;
}

/** An application that follows the feed with one cursor. */
class FeedReader {
  readonly repeated: string[] = [];
  private readonly events = new Set<string>();
  private readonly actions = new Set<string>();
  private cursor?: string;

  constructor(private readonly stage: Stage) {}

  async catchUp(): Promise<true> {
    for (let more = true; more; ) {
      const page = await this.stage.caller.ask<FeedPage>("event.feed", { cursor: this.cursor, limit: 200 });
      for (const { id } of page.events) {
        if (this.events.has(id)) this.repeated.push(id);
        this.events.add(id);
        this.actions.add(id.split("-", 2).join("-"));
      }
      ({ cursor: this.cursor, more } = page);
    }
    return true;
  }

  /** Whether it was given an event of the action `<request>-<seq>`. */
  saw(action: string): boolean {
    return this.actions.has(action);
  }
}
