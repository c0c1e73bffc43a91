import { randomUUID } from "node:crypto";
import { connect } from "amqplib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { idempotent } from "../../client/service";
import { routes } from "../../server/api/http/routes";
import { emptyDatabase } from "../../tests/support/database";
import { command, startSaga } from "../../tests/support/saga";
import { signal } from "../../tests/support/signal";
import { openSchema } from "../host";
import { listenOnLoopback } from "../loopback";
import { startBroker } from "./broker";
import { consume } from "./consumer";
import { queued } from "./executor";

const broker = await startBroker();
afterAll(broker.stop);

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** A request whose first step ships a payload through the broker. Its message is in the queue, with no consumer yet. */
async function ship(address, script) {
  const queue = randomUUID();
  const step = {
    id: "ship",
    type: "command",
    call: { executor: "ship", input: { to: "form.note" } },
    replyWithin: "1h",
  };
  const config = { executors: { ship: queued(broker.url, queue) } };
  const saga = await startSaga([step, command("bill", { input: { payload: "steps.ship.id" } })], {
    config,
    script,
    form: { note: address },
  });
  await saga.work();

  const front = await listenOnLoopback(routes(saga.assent));
  const tables = "CREATE TABLE payload (id serial, address text, recalled boolean DEFAULT false)";
  const pool = await openSchema(await emptyDatabase(), { schema: "shipping", tables });
  onTestFinished(() => Promise.all([front.close(), pool.end()]));
  const shipping = idempotent(pool, {
    async process({ db, input, refuse }) {
      if (input.to === "nowhere") refuse("We do not ship there.");
      return (await db.query("INSERT INTO payload (address) VALUES ($1) RETURNING id", [input.to])).rows[0];
    },
    revert: async ({ db, output }) =>
      void (await db.query("UPDATE payload SET recalled = true WHERE id = $1", [output.id])),
  });

  const deliveries = [];
  return {
    ...saga,
    deliveries,
    state: async () => (await saga.work(1)).state,
    payloads: async () => (await pool.query("SELECT address, recalled FROM payload")).rows,
    /** With `diesBefore`, the consumer loses its connection just before it would report, or acknowledge. */
    async startConsumer(diesBefore) {
      const connection = await connect(broker.url);
      const channel = await connection.createChannel();
      const died = signal();
      const die = () => died.fire(connection.close());
      if (!diesBefore) onTestFinished(() => connection.close());
      if (diesBefore === "ack") channel.ack = die;
      const process = async (request) => {
        const reply = await shipping.process(request);
        if (diesBefore !== "report") return reply;
        die();
        return new Promise(() => {});
      };
      channel.on("delivery", ({ properties, fields }) => deliveries.push([properties.messageId, fields.redelivered]));
      await consume(channel, { queue, assentUrl: front.url, command: { ...shipping, process } });
      if (diesBefore) await died;
    },
  };
}

test("the message carries the call's key as its id, and the consumer's report moves the request on", async () => {
  const { startConsumer, state, trace, deliveries, service } = await ship("Oslo");
  const [call] = await trace();
  expect(call.state).toBe("accepted");

  await startConsumer();

  await eventually(state).toBe("completed");
  expect(deliveries).toEqual([[call.key, false]]);
  expect(service.received).toMatchObject([{ path: "/bill", text: '{"payload":1}' }]);
});

test.each([
  ["report", [true]],
  ["ack", [true, false]],
])("a message is redelivered when its consumer dies before the %s, and ships one payload", async (moment, heeded) => {
  const { startConsumer, state, trace, deliveries, payloads, service } = await ship("Oslo");
  await startConsumer(moment);
  await startConsumer();

  await eventually(async () => (await trace())[0].reports.map((report) => report.heeded)).toEqual(heeded);
  await eventually(state).toBe("completed");
  const [{ key }] = await trace();
  expect(deliveries).toEqual([
    [key, false],
    [key, true],
  ]);
  expect(await payloads()).toEqual([{ address: "Oslo", recalled: false }]);
  expect(service.paths()).toEqual(["/bill"]);
});

test("the consumer's refusal fails the request", async () => {
  const { startConsumer, state, trace } = await ship("nowhere");
  await startConsumer();

  await eventually(state).toBe("failed");
  expect(await trace()).toMatchObject([{ state: "refused", message: "We do not ship there." }]);
});

test("a later failure sends the undo through the broker", async () => {
  const { startConsumer, state, payloads } = await ship("Oslo", { "/bill": [402] });
  await startConsumer();

  await eventually(state).toBe("failed");
  await eventually(payloads).toEqual([{ address: "Oslo", recalled: true }]);
});
