import { setTimeout as sleep } from "node:timers/promises";
import { type ChannelModel, type ConsumeMessage, connect } from "amqplib";
import type { Endpoint } from "../../client/service";
import { replyTo } from "../reply";

const pauseMs = 200;

/** The service's side: serves each endpoint on the queue of that name, and reconnects by itself. Assent needs no code. */
export async function serveQueues(
  url: string,
  endpoints: Record<string, Endpoint>,
): Promise<{ close(): Promise<void> }> {
  async function setup(connection: ChannelModel): Promise<void> {
    for (const [queue, endpoint] of Object.entries(endpoints)) await serveQueue(connection, queue, endpoint);
  }
  const connection = await connect(url, { recovery: { setup, maxDelay: 2_000 } });
  return connection.on("error", () => {});
}

/**
 * Acknowledges a message only after its work is committed and the broker has stored the reply. A crash in between
 * brings the message again: the kit then replays its result, and Assent ignores a second reply.
 */
async function serveQueue(connection: ChannelModel, queue: string, endpoint: Endpoint): Promise<void> {
  const channel = await connection.createConfirmChannel();
  channel.on("error", () => {});

  async function handle(message: ConsumeMessage): Promise<void> {
    const { headers = {}, replyTo: replyQueue } = message.properties;
    try {
      const reply = await replyTo(endpoint, headers, message.content.toString());
      channel.sendToQueue(replyQueue, Buffer.from(reply), { persistent: true });
      await channel.waitForConfirms();
      channel.ack(message);
    } catch {
      await sleep(pauseMs);
      channel.nack(message);
    }
  }

  await channel.assertQueue(queue, { durable: true });
  await channel.prefetch(20);
  // `handle` fails only if the channel has closed, and the broker then delivers the message again.
  await channel.consume(queue, (message) => message && handle(message).catch(() => {}));
}
