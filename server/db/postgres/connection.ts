import pg from "pg";
import { messageOf, SetupError } from "../../machine/setup-error";
import { driverAddress } from "../client/address";

const unknownAuthority = /^(UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT|\w*SELF_SIGNED_CERT)/;

export async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client({
    connectionString: driverAddress(url),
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
    throw new SetupError(
      `Cannot connect to PostgreSQL at ${new URL(url).host}: ${messageOf(error)}.${adviceOn(error)}`,
    );
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

function adviceOn(error: unknown): string {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") return " Use a host name that the server's certificate lists.";
  if (!unknownAuthority.test(code)) return "";
  return (
    " The server's certificate comes from an authority that Assent does not know. Save that authority's certificate " +
    "as a PEM file, and end the address with ?sslmode=verify-full&sslrootcert=/path/to/ca.pem"
  );
}

export function withDatabaseName(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: name }).href;
}
