import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type PrivateServer, startPrivateServer } from "./private-server";

/** A server with its own port and folder, deleted when the process ends. By default it trades durability for speed. */
export async function startThrowawayServer(
  parameters: Record<string, string> = { fsync: "off", max_connections: "300" },
): Promise<PrivateServer> {
  const dataDir = mkdtempSync(join(tmpdir(), "assent-"));
  try {
    return await startPrivateServer({ dataDir, programsFolder: process.env.ASSENT_POSTGRES_BIN, parameters });
  } finally {
    // Exit listeners run in order, so the folder is deleted after the server's own listener has stopped it.
    process.once("exit", () => rmSync(dataDir, { recursive: true, maxRetries: 3 }));
  }
}
