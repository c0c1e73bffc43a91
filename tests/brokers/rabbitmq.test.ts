import { randomUUID } from "node:crypto";
import { connect } from "amqplib";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../../examples/loopback";
import { serveQueues } from "../../examples/rabbitmq/consumer";
import { testAssent } from "../support/assent";
import { startRabbitmq } from "../support/rabbitmq";
import { command, startSaga } from "../support/saga";
import { signal } from "../support/signal";
import { eventually, shipping, shipStep } from "./shipping";

const broker = await startRabbitmq();
afterAll(broker.stop);

async function onChannel(work) {
  const connection = await connect(broker.url);
  try {
    const channel = await connection.createConfirmChannel();
    channel.on("error", () => {});
    const result = await work(channel);
    await channel.waitForConfirms();
    return result;
  } finally {
    await connection.close();
  }
}

const inspect = (queue) => onChannel((channel) => channel.checkQueue(queue)).catch(() => undefined);
const take = (queue) => onChannel((channel) => channel.get(queue, { noAck: true })).catch(() => false);
const put = (queue, body) =>
  onChannel((channel) => channel.sendToQueue(queue, Buffer.from(body), { persistent: true }));
const declare = (queue, options) => onChannel((channel) => channel.assertQueue(queue, { durable: true, ...options }));

/** A request that packs over HTTP, ships through the broker, and bills over HTTP. No job has run yet. */
async function ship({ to = "Oslo", script, settings, declared = true } = {}) {
  const [queue, recalls, replyQueue] = [randomUUID(), randomUUID(), randomUUID()];
  const steps = [command("pack"), shipStep(queue, recalls), command("bill", { input: { parcel: "steps.ship.id" } })];
  const saga = await startSaga(steps, { script, form: { note: to } });
  const save = (more) => saga.admin.connection.save({ name: "broker", baseUrl: broker.url, replyQueue, ...more });
  await save(settings);
  if (declared) await Promise.all([declare(queue), declare(recalls)]);
  const { process, revert, parcels } = await shipping();
  const detail = () => saga.admin.processInstance.detail({ id: saga.id });
  return {
    ...{ ...saga, queue, recalls, replyQueue, parcels, process, revert, save, detail },
    state: async () => (await detail()).state,
    call: async () => (await saga.trace())[1],
    async serve(endpoints = { [queue]: process, [recalls]: revert }) {
      const consumer = await serveQueues(broker.url, endpoints);
      onTestFinished(() => consumer.close());
      return consumer;
    },
  };
}

describe("calls and replies", () => {
  test("a message is persistent and has the key and the token, and its reply moves the request on", async () => {
    const { assent, work, call, queue, replyQueue, state, service } = await ship();
    await work();
    const { key, state: phase } = await call();
    const { properties, content } = await take(queue);
    expect([phase, `${content}`]).toEqual(["accepted", '{"to":"Oslo"}']);
    expect(properties).toMatchObject({ messageId: key, deliveryMode: 2, replyTo: replyQueue });

    const token = properties.headers["assent-reply-token"];
    await put(replyQueue, `{"token":"${token}","result":{"outcome":"applied","output":{"id":9007199254740993}}}`);
    assent.worker.start();
    await eventually(state).toBe("completed");
    expect(service.to("/bill")[0].text).toBe('{"parcel":"9007199254740993"}');
  });

  test("a refusal fails the request", async () => {
    const { assent, serve, state, call } = await ship({ to: "nowhere" });
    await serve();
    assent.worker.start();
    await eventually(state).toBe("failed");
    expect(await call()).toMatchObject({ state: "refused", message: "We do not ship there.", undos: [] });
  });

  test("the next undo waits until the service has answered the one in the queue", async () => {
    const saga = await ship({ script: { "/bill": [402] } });
    await saga.serve({ [saga.queue]: saga.process });
    saga.assent.worker.start();
    await eventually(async () => (await saga.call())?.undos).toMatchObject([{ state: "accepted" }]);
    expect(saga.service.paths()).toEqual(["/pack", "/bill"]);

    await saga.serve({ [saga.recalls]: saga.revert });
    await eventually(saga.state).toBe("failed");
    expect(await saga.parcels()).toEqual([{ address: "Oslo", recalled: true }]);
    expect(saga.service.paths()).toEqual(["/pack", "/bill", "/pack/undo"]);
  });

  test("a message is redelivered when its consumer dies after the work, and ships one parcel", async () => {
    const { assent, serve, queue, process, state, parcels } = await ship();
    const worked = signal();
    const dying = await serve({ [queue]: (call) => process(call).then(() => new Promise(() => worked.fire())) });
    assent.worker.start();
    await worked;
    await dying.close();
    await serve();
    await eventually(state).toBe("completed");
    expect(await parcels()).toHaveLength(1);
  });

  test("a reply stays in its queue until Assent has saved it, and another process takes it over", async () => {
    const { assent, work, serve, id, replyQueue, state, service } = await ship();
    await work();
    const { pool } = assent.runtime;
    const holder = await pool.connect();
    await holder.query("BEGIN");
    await holder.query("SELECT FROM process_instance WHERE id = $1 FOR UPDATE", [id]);
    await serve();
    await eventually(() => inspect(replyQueue)).toMatchObject({ messageCount: 1 });

    assent.worker.start();
    await eventually(() => inspect(replyQueue)).toMatchObject({ messageCount: 0, consumerCount: 1 });
    await assent.worker.stop();
    await eventually(() => inspect(replyQueue)).toMatchObject({ messageCount: 1, consumerCount: 0 });
    await holder.query("COMMIT").finally(() => holder.release());

    const other = await testAssent({ databaseUrl: pool.options.connectionString });
    onTestFinished(() => other.worker.stop());
    other.worker.start();
    await eventually(state).toBe("completed");
    await eventually(() => inspect(replyQueue)).toMatchObject({ messageCount: 0, consumerCount: 1 });
    expect(service.to("/bill")).toHaveLength(1);
  });

  test("unreadable replies are set aside with the reason, and hold up no other", async () => {
    const { assent, serve, replyQueue, state } = await ship();
    await declare(replyQueue, { arguments: { "x-queue-type": "quorum" } });
    const forged = JSON.stringify({ token: "1-1.forged", result: { outcome: "applied" } });
    for (const body of ["not JSON", forged]) await put(replyQueue, body);
    await serve();
    assent.worker.start();

    await eventually(state).toBe("completed");
    const aside = `${replyQueue}.unreadable`;
    await eventually(() => inspect(aside)).toMatchObject({ messageCount: 2 });
    const messages = [await take(aside), await take(aside)];
    expect(
      Object.fromEntries(messages.map((one) => [`${one.content}`, one.properties.headers["assent-problem"]])),
    ).toEqual({
      "not JSON": "The message is not JSON in UTF-8.",
      [forged]: "This is not a reply token that Assent gave out.",
    });
  });

  test("with no replies expected, a stored message is the result, and no reply queue is made", async () => {
    const { work, queue, replyQueue, call } = await ship({ settings: { expectsReplies: false } });
    await work();
    expect(await call()).toMatchObject({ state: "applied", output: null });
    expect((await take(queue)).properties.replyTo).toBeUndefined();
    expect(await inspect(replyQueue)).toBeUndefined();
  });
});

describe("a broker that does not take the message", () => {
  test("an unroutable one is an incident, and goes out once a queue is bound", async () => {
    const { work, call, queue } = await ship({ settings: { exchange: "amq.topic" } });
    expect((await work(2)).incidents).toMatchObject([{ reason: "CALL_BLOCKED", detail: "UNROUTABLE" }]);
    expect((await call()).attempts[0]).toMatchObject({ outcome: "unsent", problem: "UNROUTABLE" });

    await onChannel((channel) => channel.bindQueue(queue, "amq.topic", queue));
    expect((await work(1)).incidents).toEqual([]);
    expect(await inspect(queue)).toMatchObject({ messageCount: 1 });
  });

  test("one that a full queue rejects is sent again", async () => {
    const { work, call, queue } = await ship({ declared: false });
    await declare(queue, { maxLength: 1, arguments: { "x-overflow": "reject-publish" } });
    await put(queue, "filler");
    await work(2);
    expect((await call()).attempts[0]).toMatchObject({ outcome: "unknown", problem: "BROKER_BUSY" });
    await take(queue);
    await work(1);
    expect((await call()).state).toBe("accepted");
  });

  test("a reply queue that is deleted is made again", async () => {
    const { assent, replyQueue } = await ship();
    assent.worker.start();
    await eventually(() => inspect(replyQueue)).toMatchObject({ consumerCount: 1 });
    await onChannel((channel) => channel.deleteQueue(replyQueue));
    await eventually(() => inspect(replyQueue)).toMatchObject({ consumerCount: 1 });
  });
});

test("the test of a connection names each cause, and declares nothing", async () => {
  const { admin, save, replyQueue } = await ship();
  const closed = await listenOnLoopback(() => {});
  await closed.close();
  const login = (password) => ({ type: "basic", username: "guest", password });
  for (const [settings, result] of [
    [{}, { ok: true }],
    [{ auth: login("wrong password") }, { problem: "LOGIN_REFUSED" }],
    [{ baseUrl: `${broker.url}/missing` }, { problem: "BROKER_REFUSED", detail: "530 (NOT-ALLOWED)" }],
    [{ exchange: "missing" }, { problem: "BROKER_REFUSED", detail: "404 (NOT-FOUND)" }],
    [{ baseUrl: closed.url.replace("http", "amqp") }, { problem: "UNREACHABLE", detail: "ECONNREFUSED" }],
    [{ baseUrl: broker.tls.url }, { problem: "TLS_FAILED" }],
    [{ baseUrl: broker.tls.url, ca: broker.tls.ca }, { ok: true }],
  ]) {
    await save({ auth: login("guest"), exchange: null, ca: null, ...settings });
    expect(await admin.connection.test({ name: "broker" })).toMatchObject(result);
  }
  expect(await inspect(replyQueue)).toBeUndefined();
});

test("calls, replies and two processes come through a restart and a kill of the broker", async () => {
  const saga = await ship();
  const { assent, admin, queue, replyQueue } = saga;
  const other = await testAssent({ databaseUrl: assent.runtime.pool.options.connectionString });
  onTestFinished(() => other.worker.stop());
  const start = (note) => assent.as("ann").processInstance.startAndExecute({ flow: "saga", form: { note } });
  const ids = [saga.id];
  const states = () => Promise.all(ids.map(async (id) => (await admin.processInstance.detail({ id })).state));
  for (const { worker } of [assent, other]) worker.start();
  await eventually(() => inspect(queue)).toMatchObject({ messageCount: 1 });

  await broker.restart("SIGTERM", async () => {
    const { id } = await start("while away");
    ids.push(id);
    const attempts = async () => (await admin.serviceCall.trace({ id }))[1]?.attempts[0];
    await eventually(attempts).toMatchObject({ outcome: "unsent", problem: "UNREACHABLE" });
  });
  await eventually(() => inspect(queue)).toMatchObject({ messageCount: 2 });
  await eventually(() => inspect(replyQueue)).toMatchObject({ consumerCount: 2 });

  await saga.serve();
  for (let n = 0; n < 30; n++) ids.push((await start(`parcel ${n}`)).id);
  await broker.restart("SIGKILL");

  await eventually(states).toEqual(ids.map(() => "completed"));
  expect(await saga.parcels()).toHaveLength(ids.length);
  expect(saga.service.to("/bill")).toHaveLength(ids.length);
});
