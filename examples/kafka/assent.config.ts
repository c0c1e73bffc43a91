import { defineBroker, defineConfig } from "assent";
import { Kafka, logLevel, Partitioners } from "kafkajs";

/** Serves connections such as `kafka://broker:9092`. A step's path is the topic. Any Kafka client can stand in here. */
const kafka = defineBroker(async ({ url, username, password = "", ca, replyQueue: replyTopic = "" }) => {
  const client = new Kafka({
    clientId: "assent",
    brokers: [url.host],
    ssl: ca ? { ca } : username !== undefined,
    sasl: username === undefined ? undefined : { mechanism: "scram-sha-512", username, password },
    // Assent does the retrying.
    retry: { retries: 2 },
    logLevel: logLevel.NOTHING,
  });
  const producer = client.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  const consumer = client.consumer({
    groupId: replyTopic || "assent",
    sessionTimeout: 10_000,
    maxWaitTimeInMs: 500,
    retry: { restartOnFailure: async () => false },
  });
  await producer.connect();

  return {
    async publish({ destination, request, headers, body }) {
      // Messages with one key share a partition, so on one topic an undo cannot overtake its call.
      await producer.send({ topic: destination, acks: -1, messages: [{ key: request, headers, value: body }] });
    },

    async consume(receive) {
      const ended = new Promise<Error | undefined>((resolve) => {
        consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
        consumer.on(consumer.events.DISCONNECT, () => setImmediate(resolve, undefined));
      });
      await consumer.subscribe({ topic: replyTopic, fromBeginning: true });
      await consumer.run({
        // The offset is committed only after this has resolved.
        async eachMessage({ message: { key, value } }) {
          const { unreadable } = await receive(value ?? "");
          if (!unreadable) return;
          const messages = [{ key, value, headers: { "assent-problem": unreadable } }];
          await producer.send({ topic: `${replyTopic}.unreadable`, acks: -1, messages });
        },
      });
      const error = await ended;
      if (error) throw error;
    },

    async close() {
      await consumer.disconnect();
      await producer.disconnect();
    },
  };
});

export default defineConfig({ brokers: { kafka } });
