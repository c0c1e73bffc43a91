import type { TestProject } from "vitest/node";
import { withConnection, withDatabaseName } from "../../server/db/postgres/connection";
import { migrate } from "../../server/db/postgres/migrate";
import { startThrowawayServer } from "../../server/db/postgres/throwaway-server";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** Starts this run's PostgreSQL, with a migrated database named `migrated` for the tests to copy. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const server = await startThrowawayServer();
  try {
    await withConnection(server.url, (client) => client.query("CREATE DATABASE migrated"));
    await migrate(withDatabaseName(server.url, "migrated"));
  } catch (error) {
    await server.stop();
    throw error;
  }
  project.provide("postgresUrl", server.url);
  return server.stop;
}
