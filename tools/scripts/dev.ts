import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { holdDatabase } from "../../server/host/process/database";
import { listen } from "../../server/host/process/http-server";
import { runUntilStopped } from "../../server/host/process/lifetime";
import { readSettings } from "../../server/host/process/settings";

/** Keeps the database up while tsx restarts the server on each change. Next reloads the screens by itself. */
export async function develop(): Promise<void> {
  const settings = readSettings();
  // Check the port first, since the watcher would keep running after the server failed on a taken port.
  await (await listen(settings)).drain();

  await runUntilStopped(async (lifetime) => {
    const env = {
      ...process.env,
      NODE_ENV: "development" as const,
      DATABASE_URL: await holdDatabase(settings, lifetime),
    };
    const watch = ["watch", "--clear-screen=false", "--include=prisma/**", "--exclude=server/db/generated/**"];
    await lifetime.hold(
      () => {
        const watcher = spawn("node_modules/.bin/tsx", [...watch, "tools/scripts/dev-server.ts"], {
          env,
          stdio: "inherit",
        });
        return { watcher, exited: once(watcher, "exit") };
      },
      async ({ watcher, exited }) => {
        // Ctrl-C has reached the watcher already, and at a second signal it would kill the server outright.
        await Promise.race([exited, pause(2_000)]);
        watcher.kill();
        await exited;
      },
    );
  });
}
