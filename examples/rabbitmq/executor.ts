import { connect } from "amqplib";
import { type CommandExecutor, commandExecutor } from "../../server/runtime/extensions/executor";

/** A command that goes through a queue. Give its step `replyWithin`, since publishing only hands the call over. */
export function queued(brokerUrl: string, queue: string): CommandExecutor {
  /** Ends once the broker has stored the message. Whatever fails before that, Assent tries again with the same key. */
  async function publish(key: string, body: unknown, headers: object, signal: AbortSignal): Promise<void> {
    const connection = await connect(brokerUrl, { timeout: 10_000 });
    // The operation in progress fails too.
    connection.on("error", () => {});
    try {
      const channel = await connection.createConfirmChannel();
      channel.on("error", () => {});
      await channel.assertQueue(queue, { durable: true });
      signal.throwIfAborted();
      channel.sendToQueue(queue, Buffer.from(JSON.stringify(body)), { messageId: key, persistent: true, headers });
      await channel.waitForConfirms();
    } finally {
      await connection.close();
    }
  }

  return commandExecutor({
    process: ({ key, input, replyToken, signal }) => publish(key, input, { "assent-reply-token": replyToken }, signal),
    revert: ({ key, undoes, input, cause, hints, signal }) =>
      publish(key, { input, cause, hints }, { "assent-undoes": undoes }, signal),
  });
}
