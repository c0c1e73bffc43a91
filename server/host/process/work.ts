import { createLog } from "../../api/log";
import { createAssent } from "../assent";
import { loadConfig } from "./config-file";
import { prepareDatabase, shareDatabase } from "./database";
import { runUntilStopped } from "./lifetime";
import { holdMetricsPort } from "./metrics-port";
import type { Settings } from "./settings";
import { isStagingCopy } from "./staging";

/** A process that only runs jobs, until a signal stops it. */
export async function work(settings: Settings): Promise<void> {
  await runUntilStopped(async (lifetime) => {
    const config = await loadConfig(settings.ASSENT_CONFIG);
    const databaseUrl = await shareDatabase(settings, lifetime);
    const secret = await prepareDatabase(settings, databaseUrl);
    const staging = await isStagingCopy(settings, databaseUrl);
    const { runtime, worker } = await lifetime.hold(
      () =>
        createAssent({
          databaseUrl,
          poolerUrl: settings.ASSENT_POOLER_URL,
          secret,
          config,
          staging,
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
