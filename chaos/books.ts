import type pg from "pg";
import { cardLimit } from "../examples/shop/payments";

/** Each order has a customer and a product of its own, both called `name`, which ties the shop's rows to it. */
export interface Order {
  name: string;
  total: string;
}

export const stockOfEach = 5;

const ledger = `
  CREATE TEMP TABLE ledger AS
  SELECT placed.*, status, available, o.*, r.*, c.*
  FROM placed
  LEFT JOIN process_instance ON business_key = name
  JOIN users.customer USING (name)
  JOIN stock.product ON sku = name,
  LATERAL (SELECT count(*) AS orders, count(*) - count(cancelled_at) AS open_orders, max(cancelled_at) AS cancelled_at
           FROM orders.customer_order WHERE customer_id = customer.id) o,
  LATERAL (SELECT count(*) AS reservations, count(*) - count(released_at) AS held, max(released_at) AS released_at
           FROM stock.reservation WHERE sku = name) r,
  LATERAL (SELECT count(*) AS charges, count(*) - count(refunded_at) AS paid, max(refunded_at) AS refunded_at
           FROM payments.charge JOIN orders.customer_order o ON o.id = order_id WHERE customer_id = customer.id) c`;

/** What must be true of no order. */
const breaches = {
  "started twice": "name IN (SELECT business_key FROM process_instance GROUP BY 1 HAVING count(*) > 1)",
  "neither completed nor failed": "status IS NULL OR status NOT IN ('completed', 'failed')",
  "applied twice": "greatest(orders, reservations, charges) > 1",
  "completed with a step missing or undone": "status = 'completed' AND least(open_orders, held, paid) = 0",
  "completed although the card is declined": `status = 'completed' AND total > ${cardLimit}`,
  "failed and not wholly undone": "status = 'failed' AND open_orders + held + paid > 0",
  "undone out of order": "refunded_at >= released_at OR released_at >= cancelled_at",
  "stock does not balance": `available <> ${stockOfEach} - (status = 'completed')::int`,
};

/** Checks the shop's own tables against what was ordered and how each request ended. Gives what is wrong. */
export async function checkBooks(db: pg.Client, orders: Order[]): Promise<string[]> {
  await db.query("CREATE TEMP TABLE placed (name text, total numeric)");
  await db.query("INSERT INTO placed SELECT * FROM json_populate_recordset(null::placed, $1)", [
    JSON.stringify(orders),
  ]);
  await db.query(ledger);

  const problems: string[] = [];
  for (const [breach, condition] of Object.entries(breaches)) {
    const { rows } = await db.query(`SELECT name FROM ledger WHERE ${condition}`);
    if (rows.length > 0) problems.push(`${breach}: ${rows.length} of ${orders.length}, such as ${rows[0].name}`);
  }

  const { rows } = await db.query(`
    SELECT balance, (SELECT coalesce(sum(total), 0)::numeric(16, 2) FROM ledger WHERE status = 'completed') AS earned,
           (SELECT count(*)::int FROM job WHERE instance_id IS NOT NULL) AS jobs
    FROM payments.till`);
  const { balance, earned, jobs } = rows[0];
  if (balance !== earned) problems.push(`money does not balance: the till holds ${balance}, not ${earned}`);
  if (jobs > 0) problems.push(`jobs are left over: ${jobs}`);
  return problems;
}
