import { z } from "zod";
import { idempotent } from "../../client/service";
import { type HostOptions, host, inputOf, type Service } from "../host";
import type { Listening } from "../loopback";
import { money } from "../money";

const erp: Service = {
  schema: "erp",
  tables: `
    CREATE TABLE IF NOT EXISTS budget (department text PRIMARY KEY, available numeric(14, 2) NOT NULL DEFAULT 1000000);
    CREATE TABLE IF NOT EXISTS reservation (
      id serial PRIMARY KEY, department text NOT NULL REFERENCES budget, amount numeric(14, 2) NOT NULL,
      state text NOT NULL DEFAULT 'held'
    );
    CREATE TABLE IF NOT EXISTS purchase_order (
      id serial PRIMARY KEY, item text NOT NULL, reservation_id int NOT NULL UNIQUE REFERENCES reservation
    )`,
  routes(pool) {
    const budget = idempotent<{ id: number; department: string; amount: string }>(pool, {
      async process(call) {
        const { db, refuse } = call;
        const input = inputOf(z.object({ amount: money, department: z.string().nullish() }), call);
        const values = [input.department ?? "General", input.amount];
        await db.query("INSERT INTO budget (department) VALUES ($1) ON CONFLICT DO NOTHING", [values[0]]);
        const take = "UPDATE budget SET available = available - $2 WHERE department = $1 AND available >= $2";
        if ((await db.query(take, values)).rowCount === 0) refuse("The department's budget does not cover this.");
        const hold = "INSERT INTO reservation (department, amount) VALUES ($1, $2) RETURNING id, department, amount";
        return (await db.query(hold, values)).rows[0];
      },
      async revert({ db, output: { id, department, amount }, refuse }) {
        const release = "UPDATE reservation SET state = 'released' WHERE id = $1 AND state = 'held'";
        if ((await db.query(release, [id])).rowCount === 0) refuse("This reservation has been spent.");
        await db.query("UPDATE budget SET available = available + $2 WHERE department = $1", [department, amount]);
      },
    });

    const order = idempotent(pool, {
      async process(call) {
        const { db, refuse } = call;
        const { item, reservation } = inputOf(z.object({ item: z.string(), reservation: z.int32() }), call);
        const spend = "UPDATE reservation SET state = 'spent' WHERE id = $1 AND state = 'held'";
        if ((await db.query(spend, [reservation])).rowCount === 0) refuse("No budget is held for this order.");
        const place = "INSERT INTO purchase_order (item, reservation_id) VALUES ($1, $2) RETURNING id";
        return (await db.query(place, [item, reservation])).rows[0];
      },
    });

    return { "/budget/reserve": budget.process, "/budget/release": budget.revert, "/orders": order.process };
  },
};

/** The service behind purchase.json. Each department begins with a budget of 1,000,000. */
export function startErp(options: HostOptions): Promise<Listening> {
  return host([erp], options);
}
