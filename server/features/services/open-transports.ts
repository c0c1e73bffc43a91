import { dequal } from "dequal";
import { memoised } from "../../core/definition/memo";
import { within } from "../../runtime/deadline";
import type { Broker } from "../../runtime/extensions/broker";
import { type Config, registered } from "../../runtime/extensions/config";
import type { Runtime } from "../../runtime/transaction/runtime";
import { type ConnectionUser, mayUse } from "./connection-rights";
import { type ConnectionSettings, isHttp, openConnection, readSettings } from "./connection-settings";
import type { TransportProblem } from "./transport-problem";
import { BrokerTransport } from "./transports/broker";
import { HttpTransport } from "./transports/http";
import { rabbitmq } from "./transports/rabbitmq";
import { blocked, type Call, type ConnectionTransport, inTime, type TransportReply } from "./transports/transport";

/** The broker client for a base URL's scheme. The application's own comes first. */
export function brokerFor({ brokers }: Config, baseUrl: string): Broker | undefined {
  const scheme = new URL(baseUrl).protocol.slice(0, -1);
  return registered(brokers, scheme) ?? (/^amqps?$/.test(scheme) ? rabbitmq : undefined);
}

/** A new transport for a connection. Where none can work, it is one that answers every call with the reason. */
export function createTransport(
  { staging, secret, config }: Runtime,
  settings: ConnectionSettings,
): ConnectionTransport {
  if (staging) return failing("STAGING");
  const connection = openConnection(secret, settings);
  if (!connection) return failing("SECRETS_UNREADABLE");
  if (isHttp(connection.baseUrl)) return new HttpTransport(connection);
  const broker = brokerFor(config, connection.baseUrl);
  return broker ? new BrokerTransport(broker, connection) : failing("NO_TRANSPORT");
}

function failing(problem: TransportProblem): ConnectionTransport {
  const fail = async (): Promise<TransportReply> => blocked(problem);
  return { send: fail, test: fail, close: async () => {} };
}

/** Keeps one transport for each connection, with its sockets and its token, until the connection's settings change. */
class OpenTransports {
  private readonly open = new Map<string, { settings: ConnectionSettings; transport: ConnectionTransport }>();

  constructor(private readonly runtime: Runtime) {}

  /** `settings` is missing if there is no such connection. */
  get(name: string, settings: ConnectionSettings | null | undefined): ConnectionTransport {
    if (!settings) return failing("NO_CONNECTION");
    const old = this.open.get(name);
    if (old && dequal(old.settings, settings)) return old.transport;
    void old?.transport.close();
    const transport = createTransport(this.runtime, settings);
    this.open.set(name, { settings, transport });
    return transport;
  }

  /** Closes the transports of all connections but those in `present`. */
  async close(present?: Map<string, unknown>): Promise<void> {
    const gone = [...this.open].filter(([name]) => !present?.has(name));
    for (const [name] of gone) this.open.delete(name);
    await within(1_000, Promise.all(gone.map(([, { transport }]) => transport.close())));
  }
}

export const transportsOf = memoised((runtime: Runtime) => new OpenTransports(runtime));

interface Sending extends Call {
  timeoutMs?: number;
  signal?: AbortSignal;
  /** The flow that the request is made for, which must be allowed to use the connection. Leave it out for an administrator's. */
  by?: ConnectionUser;
}

/**
 * Sends one HTTP request through a named connection, outside any job. Call it with no transaction open. It makes one
 * attempt, and throws only if the database is away.
 */
export async function sendThrough(
  runtime: Runtime,
  connection: string,
  { timeoutMs = 10_000, signal, by, ...call }: Sending,
): Promise<TransportReply> {
  const settings = (await readSettings(runtime.db, connection)).get(connection);
  if (settings && by && !mayUse(settings.allowed, by)) return blocked("NOT_ALLOWED");
  if (settings && !isHttp(settings.baseUrl)) return blocked("NOT_HTTP");
  const transport = transportsOf(runtime).get(connection, settings);
  return inTime(timeoutMs, signal, (attempt) => transport.send(call, attempt));
}
