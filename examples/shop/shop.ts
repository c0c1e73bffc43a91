import { withConnection } from "../../server/db/postgres/connection";
import { type HostOptions, host } from "../host";
import type { Listening } from "../loopback";
import { orders } from "./orders";
import { payments } from "./payments";
import { stock } from "./stock";
import { users } from "./users";

export function startShop(options: HostOptions): Promise<Listening> {
  return host([users, orders, stock, payments], options);
}

/** Adds customers by name, and products with the number that is in stock. */
export async function fillShop(
  databaseUrl: string,
  customers: string[],
  products: Record<string, number>,
): Promise<void> {
  await withConnection(databaseUrl, async (db) => {
    await db.query("INSERT INTO users.customer (name) SELECT unnest($1::text[])", [customers]);
    await db.query("INSERT INTO stock.product SELECT key, value::int FROM json_each_text($1)", [products]);
  });
}
