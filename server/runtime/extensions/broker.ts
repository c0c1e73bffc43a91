/**
 * Connects to a message broker. It is registered under a URL scheme, so that `brokers: { kafka }` serves every
 * connection whose base URL begins with `kafka://`. If it throws, nothing was sent, and Assent tries again.
 */
export type Broker = (connection: BrokerConnection) => Promise<BrokerClient>;

/** What an administrator has saved for the connection. */
export interface BrokerConnection {
  url: URL;
  username?: string;
  password?: string;
  /** Further certificate authorities to trust, as PEM. */
  ca?: string;
  exchange?: string;
  /** The queue or topic on which services reply. It is absent if they do not. */
  replyQueue?: string;
}

export interface BrokerClient {
  /** Resolves once the broker has stored the message. If it throws, the same message is published again later. */
  publish(message: BrokerMessage): Promise<void>;
  /** Gives `receive` each message of the reply queue. It settles when consuming has ended, and Assent then reconnects. */
  consume(receive: ReceiveReply): Promise<void>;
  /** Once this is true, Assent connects anew. A client that reconnects by itself leaves it out. */
  isClosed?: boolean;
  close(): Promise<void>;
}

export interface BrokerMessage {
  /** The step's path without its first slash: a routing key, or a topic. */
  destination: string;
  /** The idempotency key. */
  key: string;
  /** The id of the request. Partition by it, so that an undo cannot overtake its call. */
  request: string;
  /** The headers that the call would have over HTTP, and `assent-reply-to`, which names the reply queue. */
  headers: Record<string, string>;
  /** JSON text. */
  body: string;
  /** Aborts at the step's timeout. Do not begin to publish after that. */
  signal: AbortSignal;
}

/**
 * Saves one reply. Acknowledge the message when this resolves, and never if it rejects. If the result is `unreadable`,
 * which gives the reason, set the message aside first.
 */
export type ReceiveReply = (body: Uint8Array | string) => Promise<{ unreadable?: string }>;

export function defineBroker(broker: Broker): Broker {
  return broker;
}
