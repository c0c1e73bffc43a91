import { connect, withConnection, withDatabaseName } from "../../db/postgres/connection";
import { migrate } from "../../db/postgres/migrate";
import { clusterFolder, runningServerUrl, startPrivateServer } from "../../db/postgres/private-server";
import { noteCopy } from "../../db/store/lineage";
import { isCopy, stampFolder } from "../../machine/copy-stamp";
import { messageOf, SetupError } from "../../machine/setup-error";
import type { Lifetime } from "./lifetime";
import { checkPooler } from "./pooler";
import { agreedSecret } from "./secret";
import type { Settings } from "./settings";

const PRIVATE_DATABASE = "assent";

/** Puts the first rows into a new private database. */
export type SeedDatabase = (databaseUrl: string, stopping: AbortSignal) => Promise<void>;

/** `DATABASE_URL`, or else the address of a private PostgreSQL that runs as long as this process does. */
export async function holdDatabase(settings: Settings, lifetime: Lifetime, fill?: SeedDatabase): Promise<string> {
  await checkPooler(settings);
  if (settings.DATABASE_URL) return settings.DATABASE_URL;

  const { ASSENT_DATA_DIR: dataDir, ASSENT_POSTGRES_BIN: programsFolder } = settings;
  console.error(`Starting PostgreSQL in ${dataDir}`);
  const server = await lifetime.hold(
    () => startPrivateServer({ dataDir, programsFolder }),
    ({ stop }) => stop(),
  );
  server.lost.then((cause) => lifetime.fail(new SetupError(`The database stopped. ${messageOf(cause)}`)));
  await lifetime.hold(() => createOnce(server.url, lifetime.stopping, fill));
  const url = withDatabaseName(server.url, PRIVATE_DATABASE);
  await lifetime.hold(() => noticeCopy(clusterFolder(dataDir), url));
  return url;
}

/** PostgreSQL cannot tell that an older copy of its files was put back, but the file system can. */
async function noticeCopy(folder: string, url: string): Promise<void> {
  if (isCopy(folder)) {
    console.error("The data folder is a copy, so open requests that call services wait until an owner compares them.");
    await withConnection(url, noteCopy);
  }
  stampFolder(folder);
}

/** Like `holdDatabase`, but if a running Assent owns the private PostgreSQL, this uses it and fails when it stops. */
export async function shareDatabase(settings: Settings, lifetime: Lifetime): Promise<string> {
  const serverUrl = !settings.DATABASE_URL && (await runningServerUrl(settings.ASSENT_DATA_DIR));
  if (!serverUrl) return holdDatabase(settings, lifetime);

  const watch = await lifetime.hold(
    () => connect(serverUrl),
    (client) => client.end(),
  );
  // Stop rather than reconnect, since the server may come back on another port.
  watch.once("end", () => lifetime.fail(new SetupError("The private database has stopped.")));
  return withDatabaseName(serverUrl, PRIVATE_DATABASE);
}

/**
 * Fills the database under a temporary name and then renames it, so that an interrupted fill starts again from nothing.
 */
function createOnce(serverUrl: string, stopping: AbortSignal, fill?: SeedDatabase): Promise<void> {
  return withConnection(serverUrl, async (client) => {
    const { rowCount } = await client.query("SELECT FROM pg_database WHERE datname = $1", [PRIVATE_DATABASE]);
    if (rowCount) return;
    await client.query("DROP DATABASE IF EXISTS draft WITH (FORCE)");
    await client.query("CREATE DATABASE draft");
    await fill?.(withDatabaseName(serverUrl, "draft"), stopping);
    await client.query(`ALTER DATABASE draft RENAME TO ${PRIVATE_DATABASE}`);
  });
}

/** Readies a database for a process that will run on it, and gives the installation's secret. */
export async function prepareDatabase(settings: Settings, databaseUrl: string): Promise<string> {
  for (const name of await migrate(databaseUrl)) console.log(`Applied migration ${name}`);
  return agreedSecret(settings, databaseUrl);
}
