import type pg from "pg";
import type { Client } from "../../server/api/routers/root";
import type { Flow } from "../../server/core/definition/flow";
import type { Assent } from "../../server/host/assent";
import { runCommand } from "../../server/runtime/actions/action";
import type { RequestView } from "../../server/runtime/request-view";
import { transact } from "../../server/runtime/transaction/unit-of-work";
import { approvedBy } from "../support/company";
import { type Office, officeOf, taskOf } from "../support/office";
import { sketch } from "../support/sketch";

/** What the example calls are made on: the people of `testing/office` and the flow `purchase`. No worker runs. */
export interface Stage extends Office {
  assent: Assent;
  admin: Client;
  /** Connections of its own, which see only what is committed. */
  outside: pg.Pool;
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

/** The Assent must have the schema `business` and the interceptor `midAction`, and a clock that `advance` moves. */
export async function stageOn(assent: Assent, outside: pg.Pool, advance: (ms: number) => void): Promise<Stage> {
  const admin = assent.as("admin");

  const draft = await admin.processDesign.save({ name: "purchase", title: "Purchase", content: purchaseFlow });
  const { sql } = await admin.businessTable.createSql({ draft: draft.id });
  await outside.query(`CREATE SCHEMA business; ${sql}`);
  await admin.processDesign.deploy({ id: draft.id });

  let names = 0;
  const stage: Stage = {
    ...officeOf(assent),
    assent,
    admin,
    outside,
    fresh: (prefix) => `${prefix}${++names}`,
    request: () => stage.start(purchase.flow, purchase.form),
    task: async () => taskOf("bob", await stage.request()),
    content: (name = stage.fresh("flow")) => sketch("start > step > end", { step: approvedBy("bob") }, { name }),
    async wait({ id }, minutes) {
      advance(minutes * 60_000);
      await transact(assent.runtime, (unit) => runCommand(unit, id, { type: "Tick" }));
    },
  };
  return stage;
}
