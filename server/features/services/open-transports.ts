import { dequal } from "dequal";
import { memoised } from "../../core/definition/memo";
import { within } from "../../runtime/deadline";
import type { Runtime } from "../../runtime/transaction/runtime";
import { type ConnectionSettings, openConnection, settingsSql } from "./connection-settings";
import type { TransportProblem } from "./transport-problem";
import { HttpTransport } from "./transports/http";
import { blocked, type Call, inTime, type Transport, type TransportReply } from "./transports/transport";

/** Keeps one transport for each connection, with its sockets and its token, until the connection's settings change. */
class OpenTransports {
  private readonly open = new Map<
    string,
    { settings: ConnectionSettings; transport: Transport & Partial<Pick<HttpTransport, "close">> }
  >();

  constructor(private readonly runtime: Runtime) {}

  /** `settings` is null if there is no such connection. */
  get(name: string, settings: ConnectionSettings | null): Transport {
    if (!settings) return failing("NO_CONNECTION");
    const old = this.open.get(name);
    if (old && dequal(old.settings, settings)) return old.transport;
    void old?.transport.close?.();
    const transport = this.create(settings);
    this.open.set(name, { settings, transport });
    return transport;
  }

  async close(): Promise<void> {
    const transports = [...this.open.values()];
    this.open.clear();
    await within(1_000, Promise.all(transports.map(({ transport }) => transport.close?.())));
  }

  private create(settings: ConnectionSettings): Transport {
    if (this.runtime.staging) return failing("STAGING");
    const connection = openConnection(this.runtime.secret, settings);
    return connection ? new HttpTransport(connection) : failing("SECRETS_UNREADABLE");
  }
}

export const transportsOf = memoised((runtime: Runtime) => new OpenTransports(runtime));

function failing(problem: TransportProblem): Transport {
  return { send: async () => blocked(problem) };
}

/**
 * Sends one HTTP request through a named connection, outside any job. Call it with no transaction open. It makes one
 * attempt, and throws only if the database is away. It does not check who may use the connection.
 */
export async function sendThrough(
  runtime: Runtime,
  connection: string,
  { timeoutMs = 10_000, signal, ...call }: Call & { timeoutMs?: number; signal?: AbortSignal },
): Promise<TransportReply> {
  const sql = `SELECT ${settingsSql} AS settings FROM connection WHERE name = $1`;
  const [row] = await runtime.db.$queryRawUnsafe<{ settings: ConnectionSettings }[]>(sql, connection);
  const transport = transportsOf(runtime).get(connection, row?.settings ?? null);
  return inTime(timeoutMs, signal, (attempt) => transport.send(call, attempt));
}
