import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type PrivateServer, startPrivateServer } from "./private-server";

/** A server with its own port and folder, which `stop` deletes. By default it trades durability for speed. */
export async function startThrowawayServer(
  parameters: Record<string, string> = { fsync: "off", max_connections: "300" },
): Promise<Pick<PrivateServer, "url" | "stop">> {
  const dataDir = await mkdtemp(join(tmpdir(), "assent-"));
  const server = await startPrivateServer({ dataDir, programsFolder: process.env.ASSENT_POSTGRES_BIN, parameters });
  return {
    url: server.url,
    async stop(): Promise<void> {
      await server.stop();
      await rm(dataDir, { recursive: true });
    },
  };
}
