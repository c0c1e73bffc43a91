import { createAssent } from "../assent";
import { createLog } from "../monitoring/log";
import { migrate } from "../postgres/migrate";
import { loadConfig } from "./config-file";
import { shareDatabase } from "./database";
import { runUntilStopped } from "./lifetime";
import { holdMetricsPort } from "./metrics-port";
import { agreedSecret } from "./secret";
import type { Settings } from "./settings";

/** A process that only runs jobs, until a signal stops it. */
export async function work(settings: Settings): Promise<void> {
  await runUntilStopped(async (lifetime) => {
    const config = await loadConfig(settings.ASSENT_CONFIG);
    const databaseUrl = await shareDatabase(settings, lifetime);
    for (const name of await migrate(databaseUrl)) console.log(`Applied migration ${name}`);
    const secret = await agreedSecret(settings, databaseUrl);
    const { runtime, worker } = await lifetime.hold(
      () =>
        createAssent({
          databaseUrl,
          poolerUrl: settings.ASSENT_POOLER_URL,
          secret,
          config,
          log: createLog(settings.ASSENT_LOG_LEVEL),
        }),
      (opened) => opened.close(),
    );
    await holdMetricsPort(settings, lifetime, runtime);
    await lifetime.hold(() => worker.start());
    console.log("The worker is ready");
  });
  console.log("The worker has stopped.");
}
