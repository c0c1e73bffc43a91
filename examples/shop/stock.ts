import { z } from "zod";
import { idempotent } from "../../client/service";
import { inputOf, type Service } from "../host";

export const stock: Service = {
  schema: "stock",
  tables: `
    CREATE TABLE IF NOT EXISTS product (sku text PRIMARY KEY, available int NOT NULL);
    CREATE TABLE IF NOT EXISTS reservation (id serial PRIMARY KEY, sku text NOT NULL, released_at timestamptz)`,
  routes(pool) {
    const { process, revert } = idempotent<{ id: number; sku: string }>(pool, {
      async process(call) {
        const { sku } = inputOf(z.object({ sku: z.string() }), call);
        const take = "UPDATE product SET available = available - 1 WHERE sku = $1 AND available > 0";
        if ((await call.db.query(take, [sku])).rowCount === 0) call.refuse("This product is out of stock.");
        return (await call.db.query("INSERT INTO reservation (sku) VALUES ($1) RETURNING id, sku", [sku])).rows[0];
      },
      async revert({ db, output }) {
        await db.query("UPDATE product SET available = available + 1 WHERE sku = $1", [output.sku]);
        await db.query("UPDATE reservation SET released_at = clock_timestamp() WHERE id = $1", [output.id]);
      },
    });
    return { "/stock/reserve": process, "/stock/release": revert };
  },
};
