import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, ConsumeMessage } from "amqplib";
import type { Endpoint, ServiceReply } from "../../client/service";

const pauseMs = 200;

export interface ConsumerOptions {
  queue: string;
  assentUrl: string;
  /** What the kit's `idempotent` gives. */
  command: { process: Endpoint; revert: Endpoint };
}

/**
 * Acknowledges a message only after its work is committed and Assent has the report. A crash in between
 * brings the message again: the kit then replays its result, and Assent ignores a second report.
 */
export async function consume(channel: Channel, { queue, assentUrl, command }: ConsumerOptions): Promise<void> {
  let open = true;
  channel.once("close", () => {
    open = false;
  });

  async function handle({ content, properties }: ConsumeMessage): Promise<void> {
    const { "assent-undoes": undoes, "assent-reply-token": token } = properties.headers ?? {};
    const headers = { "idempotency-key": properties.messageId, "assent-undoes": undoes };
    const isUndo = undoes !== undefined;
    const reply = await command[isUndo ? "revert" : "process"]({ headers, body: JSON.parse(content.toString()) });
    if (reply.status === 409 || (isUndo && reply.status !== 200)) throw new Error(reply.body);
    if (!isUndo) await report(assentUrl, token, reply);
  }

  await channel.assertQueue(queue, { durable: true });
  await channel.prefetch(10);
  await channel.consume(queue, async (message) => {
    if (!message) return;
    try {
      await handle(message);
      if (open) channel.ack(message);
    } catch (error) {
      console.error(`Message ${message.properties.messageId} goes back to the queue: ${error}`);
      await sleep(pauseMs);
      if (open) channel.nack(message);
    }
  });
}

async function report(assentUrl: string, token: string, { status, body }: ServiceReply): Promise<void> {
  const said = JSON.parse(body);
  const result = status === 200 ? { outcome: "applied", output: said } : { outcome: "refused", message: said.detail };
  const response = await fetch(`${assentUrl}/api/trpc/serviceCall.report`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ token, result }),
    signal: AbortSignal.timeout(10_000),
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`Assent answered ${response.status}: ${answer}`);
}
