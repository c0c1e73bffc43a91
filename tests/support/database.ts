import { randomBytes } from "node:crypto";
import { inject } from "vitest";
import { withConnection, withDatabaseName } from "../../server/db/postgres/connection";
import { alignFeed } from "../../server/db/store/feed-position";

/** The URL of a new, migrated database. It goes with the server at the end of the run. For `*.db.test.ts` files. */
export async function freshDatabase(): Promise<string> {
  const url = await copyOf("migrated");
  // Begin the feed's era, as a starting process does.
  await withConnection(url, alignFeed);
  return url;
}

/** The URL of a new database with no tables. */
export function emptyDatabase(): Promise<string> {
  return copyOf("template0");
}

async function copyOf(template: string): Promise<string> {
  const url = inject("postgresUrl");
  const name = `test_${randomBytes(8).toString("hex")}`;
  await withConnection(url, (client) => client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`));
  return withDatabaseName(url, name);
}
