import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { testAssent } from "../../tests/support/assent";
import { freshDatabase } from "../../tests/support/database";
import { scriptedService } from "../../tests/support/service";
import placeOrder from "./place-order.json";
import { fillShop, startShop } from "./shop";

const untouched = { orders: 0, lamps: 3, till: "0.00" };
const paths = ["/customers/find", "/orders/create", "/stock/reserve", "/payments/charge"];
const undoPaths = ["/payments/refund", "/stock/release", "/orders/cancel"];

/** Orders a lamp through a gateway that passes each call on, unless `meddle` has a function for its path. */
async function orderLamp(total, meddle = {}) {
  const databaseUrl = await freshDatabase();
  const assent = await testAssent({ databaseUrl });
  const shop = await startShop({ databaseUrl });
  onTestFinished(shop.close);
  await fillShop(databaseUrl, ["Ada"], { lamp: 3 });

  const passOn = ({ path, key, headers, text }) => {
    const undoes = headers["assent-undoes"] ?? "";
    return fetch(shop.url + path, {
      method: "POST",
      headers: { "idempotency-key": key, "assent-undoes": undoes },
      body: text,
    });
  };
  const answer = async (response, call) => {
    const reply = await (meddle[call.path] ?? ((send) => send()))(() => passOn(call));
    if (reply) response.writeHead(reply.status).end(await reply.text());
  };
  const gateway = await scriptedService(
    Object.fromEntries([...paths, ...undoPaths].map((path) => [path, Array(9).fill(answer)])),
  );

  const { connection, processDefine, processInstance } = assent.as("admin");
  await connection.save({ name: "shop", baseUrl: gateway.url });
  await processDefine.deploy({ content: placeOrder });
  const { id } = await processInstance.startAndExecute({
    flow: "place-order",
    form: { customer: "Ada", sku: "lamp", total },
  });

  const state = async () => (await processInstance.detail({ id })).state;
  return {
    gateway,
    passOn,
    state,
    async finish() {
      for (let round = 0; round < 6; round++) await assent.worker.runDue(Date.now());
      return state();
    },
    async books() {
      const { rows } = await assent.runtime.pool.query(`
        SELECT (SELECT count(*)::int FROM orders.customer_order WHERE cancelled_at IS NULL) AS orders,
               (SELECT available FROM stock.product) AS lamps, (SELECT balance FROM payments.till) AS till`);
      return rows[0];
    },
  };
}

const failure = () => new Response(null, { status: 504 });

test("an order takes one lamp and its exact price", async () => {
  const { gateway, finish, books } = await orderLamp(19.9);

  expect(await finish()).toBe("completed");
  expect(gateway.paths()).toEqual(paths);
  expect(await books()).toEqual({ orders: 1, lamps: 2, till: "19.90" });
});

test("when the fourth step is refused, the commands before it are undone newest first, and it is not", async () => {
  const { gateway, finish, books } = await orderLamp(9_000);

  expect(await finish()).toBe("failed");
  expect(gateway.paths()).toEqual([...paths, "/stock/release", "/orders/cancel"]);
  expect(await books()).toEqual(untouched);
});

test("others can see half-done state, and the request says compensating until it is gone", async () => {
  const seen = [];
  const look = async (send) => {
    seen.push({ state: await order.state(), ...(await order.books()) });
    return send();
  };
  const order = await orderLamp(9_000, { "/stock/release": look, "/orders/cancel": look });

  expect(await order.finish()).toBe("failed");
  expect(seen).toMatchObject([
    { state: "compensating", orders: 1, lamps: 2 },
    { state: "compensating", orders: 1, lamps: 3 },
  ]);
});

test("an undo that finds nothing done succeeds", async () => {
  const { gateway, finish, books } = await orderLamp(40, { "/payments/charge": failure });

  expect(await finish()).toBe("failed");
  expect(gateway.paths()).toEqual([...paths, ...Array(4).fill("/payments/charge"), ...undoPaths]);
  expect(await books()).toEqual(untouched);
});

test("a call that timed out and lands after its undo is refused, so nothing stays booked", async () => {
  let attempts = 0;
  const { gateway, passOn, finish, books } = await orderLamp(40, {
    "/payments/charge": () => attempts++ > 0 && failure(),
  });
  expect(await finish()).toBe("failed");

  const late = await passOn(gateway.to("/payments/charge")[0]);

  expect(late.status).toBe(410);
  expect(await books()).toEqual(untouched);
});

test("an undo that needs the id from a lost reply finds it by the call's key", async () => {
  const tills = [];
  const loseReply = async (send) => {
    await send();
    tills.push((await order.books()).till);
    return failure();
  };
  const order = await orderLamp(40, { "/payments/charge": loseReply });

  expect(await order.finish()).toBe("failed");
  expect(tills).toEqual(Array(5).fill("40.00"));
  expect(JSON.parse(order.gateway.to("/payments/refund")[0].text).output).toBeNull();
  expect(await order.books()).toEqual(untouched);
});

test("the example runs by itself, on a private database", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["--import=tsx", "examples/shop/main.ts"], {
    timeout: 55_000,
  });
  expect(stdout.match(/(?<=^Ada orders .*: )\w+/gm)).toEqual(["completed", "failed", "failed"]);
});
