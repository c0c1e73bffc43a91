import type { Server } from "node:http";
import next from "next";
import { packageRoot } from "../../machine/package-root";
import type { Settings } from "./settings";

/** Next.js, serving the built screens, or in development compiling them as they change. */
export async function openScreens({ HOST, PORT }: Settings, httpServer: Server): Promise<ReturnType<typeof next>> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const dev = process.env.NODE_ENV === "development";
  const screens = next({ dir: packageRoot, dev, hostname: HOST, port: PORT, httpServer });
  await screens.prepare();
  return screens;
}
