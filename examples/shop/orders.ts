import { z } from "zod";
import { idempotent } from "../../client/service";
import { inputOf, type Service } from "../host";

export const orders: Service = {
  schema: "orders",
  tables: `
    CREATE TABLE IF NOT EXISTS customer_order (id serial PRIMARY KEY, customer_id int NOT NULL, cancelled_at timestamptz)`,
  routes(pool) {
    const { process, revert } = idempotent<{ id: number }>(pool, {
      async process(call) {
        const { customer } = inputOf(z.object({ customer: z.int32() }), call);
        return (await call.db.query("INSERT INTO customer_order (customer_id) VALUES ($1) RETURNING id", [customer]))
          .rows[0];
      },
      async revert({ db, output }) {
        await db.query("UPDATE customer_order SET cancelled_at = clock_timestamp() WHERE id = $1", [output.id]);
      },
    });
    return { "/orders/create": process, "/orders/cancel": revert };
  },
};
