import type pg from "pg";
import { cardLimit } from "../../examples/shop/payments";
import type { Dice } from "./dice";

/** Each order has a customer and a product of its own, both called `name`, which ties the shop's rows to it. */
export interface Order {
  name: string;
  total: string;
  /** Set if its withdrawal was acknowledged. */
  withdrawn?: boolean;
  /** Set if the shop had undone it before a failover, and an owner then had its calls made afresh. */
  redone?: boolean;
}

export const stockOfEach = 5;

/** Random orders, of which about a sixth are over the card's limit. */
export function ordersFor(count: number, dice: Dice): Order[] {
  return Array.from({ length: count }, (_, n) => ({
    name: `order-${n}`,
    total: (1 + dice(`total ${n}`) * 600).toFixed(2),
  }));
}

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
  "neither completed nor failed": "withdrawn IS NOT TRUE AND (status IS NULL OR status NOT IN ('completed', 'failed'))",
  "withdrawn in vain": "withdrawn AND status <> 'withdrawn'",
  "applied twice": "greatest(orders, reservations, charges) > 1 + (redone IS TRUE)::int",
  "completed with a step missing or undone": "status = 'completed' AND least(open_orders, held, paid) = 0",
  "completed although the card is declined": `status = 'completed' AND total > ${cardLimit}`,
  "failed and not wholly undone": "status <> 'completed' AND open_orders + held + paid > 0",
  "undone out of order": "refunded_at >= released_at OR released_at >= cancelled_at",
  "stock does not balance": `available <> ${stockOfEach} - (status = 'completed')::int`,
};

/** Checks the shop's own tables against what was ordered and how each request ended. Gives what is wrong. */
export async function checkBooks(db: pg.Client, orders: Order[]): Promise<string[]> {
  const problems = await checkOrders(db, orders);
  const { rows } = await db.query(`
    SELECT balance, (SELECT coalesce(sum(total), 0)::numeric(16, 2) FROM ledger WHERE status = 'completed') AS earned,
           (SELECT count(*)::int FROM job WHERE instance_id IS NOT NULL) AS jobs
    FROM payments.till`);
  const { balance, earned, jobs } = rows[0];
  if (balance !== earned) problems.push(`money does not balance: the till holds ${balance}, not ${earned}`);
  if (jobs > 0) problems.push(`jobs are left over: ${jobs}`);
  return problems;
}

/**
 * Like `checkBooks`, for a shop on its own server after a failover. It checks only the orders whose requests survived.
 * Nothing finishes the calls of lost requests, so the till is not checked.
 */
export async function checkSurvivors(
  db: pg.Client,
  orders: Order[],
  requests: { business_key: string; status: string }[],
): Promise<string[]> {
  await db.query("CREATE TEMP TABLE process_instance (business_key text, status text)");
  await db.query("INSERT INTO process_instance SELECT * FROM json_populate_recordset(null::process_instance, $1)", [
    JSON.stringify(requests),
  ]);
  const names = new Set(requests.map((request) => request.business_key));
  return checkOrders(
    db,
    orders.filter(({ name }) => names.has(name)),
  );
}

async function checkOrders(db: pg.Client, orders: Order[]): Promise<string[]> {
  await db.query("CREATE TEMP TABLE placed (name text, total numeric, withdrawn boolean, redone boolean)");
  await db.query("INSERT INTO placed SELECT * FROM json_populate_recordset(null::placed, $1)", [
    JSON.stringify(orders),
  ]);
  await db.query(ledger);

  const problems: string[] = [];
  for (const [breach, condition] of Object.entries(breaches)) {
    const { rows } = await db.query(`SELECT name FROM ledger WHERE ${condition}`);
    if (rows.length > 0) problems.push(`${breach}: ${rows.length} of ${orders.length}, such as ${rows[0].name}`);
  }
  return problems;
}

export async function cancelledOrders(db: pg.Client): Promise<string[]> {
  const { rows } = await db.query(`
    SELECT name FROM orders.customer_order JOIN users.customer ON customer.id = customer_id WHERE cancelled_at IS NOT NULL`);
  return rows.map(({ name }) => name);
}

export async function countSagas(db: pg.Client): Promise<Record<string, number>> {
  const { rows } = await db.query(`
    SELECT count(*) FILTER (WHERE status = 'completed')::int AS completed,
           count(*) FILTER (WHERE status <> 'completed')::int AS undone,
           (SELECT count(refunded_at)::int FROM payments.charge) AS refunded,
           (SELECT count(*)::int FROM call_attempt WHERE outcome = 'lost') AS "attemptsLost",
           (SELECT count(*)::int FROM call_attempt WHERE outcome = 'found') AS "foundByLookUp"
    FROM process_instance WHERE business_key IS NOT NULL`);
  return rows[0];
}
