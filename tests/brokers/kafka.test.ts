import { Kafka, logLevel, Partitioners } from "kafkajs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import config from "../../examples/kafka/assent.config";
import { replyTo } from "../../examples/reply";
import { startKafkaMock } from "../support/kafka-mock";
import { command, startSaga } from "../support/saga";
import { eventually, shipping, shipStep } from "./shipping";

// This is librdkafka's mock cluster, not Kafka. It shows that the example speaks the protocol, but not durability.
const mock = await startKafkaMock();
afterAll(mock.stop);
const kafka = new Kafka({ brokers: [mock.host], logLevel: logLevel.NOTHING });

async function listen(topic, eachMessage) {
  const consumer = kafka.consumer({ groupId: `test-${topic}`, maxWaitTimeInMs: 200 });
  onTestFinished(() => consumer.disconnect());
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({ eachMessage });
}

test("a call and its undo go through one partition, past a reply that cannot be read", async () => {
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  onTestFinished(() => producer.disconnect());
  const send = (topic, value) => producer.send({ topic, messages: [{ key: "one partition", value }] });
  await send("replies", "not JSON");

  const steps = [command("pack"), shipStep("shipping"), command("bill", { input: { parcel: "steps.ship.id" } })];
  const saga = await startSaga(steps, { config, script: { "/bill": [402] }, form: { note: "Oslo" } });
  const { assent, admin, service, id } = saga;
  await admin.connection.save({ name: "broker", baseUrl: `kafka://${mock.host}`, replyQueue: "replies" });
  expect(await admin.connection.test({ name: "broker" })).toMatchObject({ ok: true });
  assent.worker.start();

  const { process, revert, parcels } = await shipping();
  const [taken, setAside] = [[], []];
  await Promise.all([
    listen("replies.unreadable", async ({ message }) => setAside.push(`${message.value}`)),
    listen("shipping", async ({ partition, message }) => {
      const headers = Object.fromEntries(Object.entries(message.headers).map(([name, value]) => [name, `${value}`]));
      taken.push({ partition, key: `${message.key}`, packUndos: service.to("/pack/undo").length });
      const reply = await replyTo(headers["assent-undoes"] ? revert : process, headers, `${message.value}`);
      await send(headers["assent-reply-to"], reply);
      await send(headers["assent-reply-to"], reply);
    }),
  ]);

  await eventually(async () => (await admin.processInstance.detail({ id })).state).toBe("failed");
  expect(taken).toEqual(Array(2).fill({ partition: taken[0].partition, key: id, packUndos: 0 }));
  expect(await parcels()).toEqual([{ address: "Oslo", recalled: true }]);
  expect(service.paths()).toEqual(["/pack", "/bill", "/pack/undo"]);
  expect(service.to("/bill")[0].text).toBe('{"parcel":1}');
  await eventually(() => setAside).toEqual(["not JSON"]);
});
