// Places three orders on a throw-away Assent, and prints what each one called and undid.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";
import { type Assent, createAssent } from "../../server/host/assent";
import { builtIn } from "../../server/runtime/directory/built-in";
import placeOrder from "./place-order.json";
import { fillShop, startShop } from "./shop";

const postgres = await startThrowawayServer();
const databaseUrl = postgres.url;
await migrate(databaseUrl);
const shop = await startShop({ databaseUrl });
const assent = createAssent({ databaseUrl, secret: randomBytes(32).toString("hex") });
try {
  await fillShop(databaseUrl, ["Ada"], { lamp: 1, piano: 1 });
  await assent.as(builtIn.username).connection.save({ name: "shop", baseUrl: shop.url });
  await assent.as(builtIn.username).processDefine.deploy({ content: placeOrder });
  assent.worker.start();

  await order(assent, "lamp", "40.00");
  await order(assent, "lamp", "40.00");
  await order(assent, "piano", "9000.00");

  console.log("\nThe shop's tables");
  for (const table of ["orders.customer_order", "stock.product", "payments.till"]) {
    console.table((await assent.runtime.pool.query(`TABLE ${table}`)).rows);
  }
} finally {
  await assent.close();
  await shop.close();
  await postgres.stop();
}

async function order(assent: Assent, sku: string, total: string): Promise<void> {
  const { processInstance, serviceCall } = assent.as(builtIn.username);
  let { id, state } = await processInstance.startAndExecute({
    flow: "place-order",
    form: { customer: "Ada", sku, total },
  });
  while (state === "running" || state === "compensating") {
    await sleep(50);
    ({ state } = await processInstance.detail({ id }));
  }

  console.log(`\nAda orders a ${sku} for ${total}: ${state}`);
  const calls = await serviceCall.trace({ id });
  for (const { title, state, message = "" } of calls) console.log(`  ${title}: ${state} ${message}`.trimEnd());
  for (const { title, undos } of calls.toReversed()) {
    for (const undo of undos) console.log(`  ${title}: ${undo.state}`);
  }
}
