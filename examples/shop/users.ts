import { plain, type Service } from "../host";

export const users: Service = {
  schema: "users",
  tables: "CREATE TABLE IF NOT EXISTS customer (id serial PRIMARY KEY, name text NOT NULL UNIQUE)",
  routes: (pool) => ({
    // A query changes nothing, so it needs no idempotency store.
    async "/customers/find"({ body }) {
      const { rows } = await pool.query("SELECT * FROM customer WHERE name = $1::json->>'customer'", [
        JSON.stringify(body),
      ]);
      return rows[0] ? plain(200, rows[0]) : plain(422, "There is no such customer.");
    },
  }),
};
