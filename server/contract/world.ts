import pg from "pg";
import { afterAll } from "vitest";
import type { Assent, AssentOptions } from "../assent";
import type { Flow } from "../definition/flow";
import type { StepContext } from "../extensions/config";
import type { Notice } from "../extensions/notice";
import type { Client } from "../routers/root";
import { runCommand } from "../runtime/action";
import type { RequestView } from "../runtime/request-view";
import { transact } from "../runtime/unit";
import { testAssent } from "../testing/assent";
import { approvedBy } from "../testing/company";
import { freshDatabase } from "../testing/database";
import { type Office, officeOf, people, taskOf } from "../testing/office";
import { sketch } from "../testing/sketch";
import { type TappedPool, tappedPool } from "../testing/tapped-pool";

/** An Assent on a tapped pool, with the people of `testing/office` and the flow `purchase`. No worker runs. */
export interface World extends Office, TappedPool {
  assent: Assent;
  admin: Client;
  databaseUrl: string;
  /** Connections of its own, which see only what is committed. */
  outside: pg.Pool;
  /** What `purchase`'s interceptor does, once an action's rows are written. */
  midAction: (context: StepContext) => unknown;
  /** What the listener has heard since this was last asked. */
  heard(): Promise<Notice[]>;
  /** A name that nothing has yet. */
  fresh(prefix: string): string;
  /** A new `purchase` by Ann, which waits for Bob or Dan, and then for Cat. */
  request(): Promise<RequestView>;
  /** The id of Bob's task on a new `purchase`. */
  task(): Promise<string>;
  /** A flow of one step, unpublished. */
  content(name?: string): Flow;
  /** Moves Assent's clock, and fires the request's timers. */
  wait(request: RequestView, minutes: number): Promise<void>;
}

export const purchase = { flow: "purchase", form: { amount: 100 } };

/** A start writes to as many tables as one can: it has a deadline, a copy, a business table and an interceptor. */
const purchaseFlow = sketch(
  "start > copy > first > second > end",
  {
    copy: { to: [{ type: "users", users: ["olga"] }] },
    first: { ...approvedBy("bob", "dan"), deadline: { due: { after: "30d" } } },
    second: approvedBy("cat"),
  },
  {
    name: "purchase",
    form: [{ key: "amount", type: "money", currency: "USD", label: "Amount" }],
    owners: { users: ["olga"] },
    batch: true,
    cancelWithinDays: 30,
    interceptors: { before: ["midAction"] },
    businessTable: { table: "purchase", mode: "SYNC" },
  },
);

/** Call it at the top of a test file. */
export async function createWorld({ log }: Pick<AssentOptions, "log"> = {}): Promise<World> {
  const databaseUrl = await freshDatabase();
  const tapped = tappedPool(databaseUrl);
  const outside = new pg.Pool({ connectionString: databaseUrl });
  afterAll(() => outside.end());
  const notices: Notice[] = [];
  let aheadMs = 0;
  let names = 0;

  const assent = await testAssent({
    databaseUrl,
    people,
    ...(log && { log }),
    pool: tapped.pool,
    now: () => Date.now() + aheadMs,
    config: {
      businessSchema: "business",
      interceptors: { midAction: { run: (context) => world.midAction(context) } },
      listeners: {
        plain: { onOthers: (notice) => notices.push(notice) },
        durable: { durable: true, onOthers: () => {} },
      },
    },
  });
  const admin = assent.as("admin");

  const draft = await admin.processDesign.save({ name: "purchase", title: "Purchase", content: purchaseFlow });
  const { sql } = await admin.businessTable.createSql({ draft: draft.id });
  await outside.query(`CREATE SCHEMA business; ${sql}`);
  await admin.processDesign.deploy({ id: draft.id });

  const world: World = {
    ...tapped,
    ...officeOf(assent),
    assent,
    admin,
    databaseUrl,
    outside,
    midAction: () => {},
    async heard() {
      await assent.heard();
      return notices.splice(0);
    },
    fresh: (prefix) => `${prefix}${++names}`,
    request: () => world.start(purchase.flow, purchase.form),
    task: async () => taskOf("bob", await world.request()),
    content: (name = world.fresh("flow")) => sketch("start > step > end", { step: approvedBy("bob") }, { name }),
    async wait({ id }, minutes) {
      aheadMs += minutes * 60_000;
      await transact(assent.runtime, (unit) => runCommand(unit, id, { type: "Tick" }));
    },
  };
  return world;
}
