import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { command, startSaga } from "../../../tests/support/saga";
import { signal } from "../../../tests/support/signal";

// RabbitMQ itself is tested by `npm run test:rabbitmq`.

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const reply = ({ headers }, output = { id: 7 }) =>
  JSON.stringify({ token: headers["assent-reply-token"], result: { outcome: "applied", output } });

/** A saga whose connection goes through a broker client of the application's own. */
async function throughBroker(steps, { failures = [], interceptors } = {}) {
  const [published, consumers] = [[], new Set()];
  async function memory({ password }) {
    if (failures[0] === "connect") throw new Error(`No ${failures.shift()} with ${password}`);
    const closed = signal();
    return {
      async publish(message) {
        published.push(message);
        if (failures[0] === "publish") throw new Error(`No ${failures.shift()}`);
      },
      async consume(receive) {
        consumers.add(receive);
        await closed;
        consumers.delete(receive);
      },
      close: async () => closed.fire(),
    };
  }
  const saga = await startSaga(steps, { config: { brokers: { memory }, interceptors } });
  const auth = { type: "basic", username: "assent", password: "open-sesame" };
  await saga.admin.connection.save({ name: "service", baseUrl: "memory://broker", auth });
  async function deliver(body) {
    saga.assent.worker.start();
    await eventually(() => consumers.size).toBe(1);
    return [...consumers][0](body);
  }
  const state = async () => (await saga.admin.processInstance.detail({ id: saga.id })).state;
  return { ...saga, published, consumers, deliver, state };
}

test("a call is published until the broker has it, and waits for its reply", async () => {
  const saga = await throughBroker([command("a")], { failures: ["connect", "publish"] });
  const { published, deliver } = saga;
  await saga.work();
  const [call] = await saga.trace();
  expect(call.attempts).toMatchObject([
    { outcome: "unsent", problem: "UNREACHABLE", message: "No connect with [secret]" },
    { outcome: "unknown", problem: "TRANSPORT_FAILED" },
    { outcome: "accepted" },
  ]);
  expect(published).toMatchObject(Array(2).fill({ destination: "a", key: call.key, request: saga.id, body: "{}" }));
  expect(published[0].headers["assent-reply-to"]).toMatch(/^assent\.replies\.\w{8}$/);

  const unreadable = [Buffer.from([0xff]), "[]", reply({ headers: {} }), reply(published[0], "x".repeat(2 ** 20))];
  for (const body of unreadable) expect(await deliver(body)).toEqual({ unreadable: expect.any(String) });
  expect(await deliver(Buffer.from(reply(published[0])))).toEqual({});
  expect(await saga.state()).toBe("completed");

  await saga.admin.connection.remove({ name: "service", evenIfUsed: true });
  await eventually(() => saga.consumers.size).toBe(0);
  expect(Object.keys(createRequire(import.meta.url).cache).filter((file) => file.includes("amqplib"))).toEqual([]);
});

test("a reply that an interceptor rolls back is kept as a job, and counts once that lets it through", async () => {
  let failures = 1;
  function run() {
    if (failures-- > 0) throw new Error("Not yet");
  }
  const steps = [command("a", { interceptors: { after: ["flaky"] } })];
  const { work, deliver, published, state } = await throughBroker(steps, { interceptors: { flaky: { run } } });
  await work();
  expect(await deliver(reply(published[0]))).toEqual({});
  await eventually(state).toBe("completed");
  expect(failures).toBe(-1);
});
