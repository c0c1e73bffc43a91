import pg from "pg";
import { messageOf, SetupError } from "../../machine/setup-error";

export async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 15_000,
  });
  // A lost connection also fails the query in progress and emits "end", which is where callers learn of it.
  client.on("error", () => {});
  await client.connect();
  return client;
}

/** Runs set-up work on a connection of its own. Closing it rolls back what the work left open. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = await connect(url).catch((error: unknown) => {
    throw new SetupError(`Cannot connect to PostgreSQL at ${new URL(url).host}: ${messageOf(error)}.`);
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

export function withDatabaseName(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: name }).href;
}
