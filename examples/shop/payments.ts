import { z } from "zod";
import { idempotent } from "../../client/service";
import { inputOf, type Service } from "../host";
import { money } from "../money";

export const cardLimit = 500;

export const payments: Service = {
  schema: "payments",
  tables: `
    CREATE TABLE IF NOT EXISTS till AS SELECT 0::numeric(16, 2) AS balance;
    CREATE TABLE IF NOT EXISTS charge (
      id serial PRIMARY KEY, order_id int NOT NULL, total numeric(14, 2) NOT NULL, refunded_at timestamptz
    )`,
  routes(pool) {
    const { process, revert } = idempotent<{ id: number; total: string }>(pool, {
      async process(call) {
        const { order, total } = inputOf(z.object({ order: z.int32(), total: money }), call);
        if (Number(total) > cardLimit) call.refuse("The card was declined.", 402);
        await call.db.query("UPDATE till SET balance = balance + $1", [total]);
        const charge = "INSERT INTO charge (order_id, total) VALUES ($1, $2) RETURNING id, total";
        return (await call.db.query(charge, [order, total])).rows[0];
      },
      async revert({ db, output }) {
        await db.query("UPDATE till SET balance = balance - $1", [output.total]);
        await db.query("UPDATE charge SET refunded_at = clock_timestamp() WHERE id = $1", [output.id]);
      },
    });
    return { "/payments/charge": process, "/payments/refund": revert };
  },
};
