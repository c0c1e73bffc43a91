import { setFlagsFromString } from "node:v8";
import { routes } from "../../api/http/routes";
import { createLog } from "../../api/log";
import { subscriptionsOf } from "../../features/messaging/live/subscriptions";
import { type Assent, createAssent } from "../assent";
import { loadConfig } from "./config-file";
import { holdDatabase, prepareDatabase, type SeedDatabase } from "./database";
import { listen } from "./http-server";
import { type Lifetime, runUntilStopped } from "./lifetime";
import { holdMetricsPort } from "./metrics-port";
import { openScreens } from "./screens";
import { addressOf, type Settings, signOnOf } from "./settings";
import { isStagingCopy } from "./staging";

export interface ServeOptions {
  /** Builds the screens. It runs only after this process has taken the port and the database. */
  build?(): Promise<void>;
  /** Lets anyone sign in as anyone, and leaves assent.config.ts out. */
  demo?: {
    fill: SeedDatabase;
    /** Starts what the sample flows call. */
    attach(assent: Assent, databaseUrl: string, lifetime: Lifetime): Promise<void>;
  };
}

/** One Assent process: the procedures, sign-in, the screens and the worker, until a signal stops it. */
export async function serve(settings: Settings, { build, demo }: ServeOptions = {}): Promise<void> {
  // On a large machine, V8 would let garbage grow to three times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=40");
  // Under load, V8 would come to put each call's short-lived objects in the old heap, which doubles its pauses.
  setFlagsFromString("--no-allocation-site-pretenuring");
  await runUntilStopped(async (lifetime) => {
    const signOn = demo ? undefined : signOnOf(settings);
    const http = await listen(settings);
    const config = demo ? {} : await loadConfig(settings.ASSENT_CONFIG);
    const databaseUrl = await holdDatabase(settings, lifetime, demo?.fill);
    const secret = await prepareDatabase(settings, databaseUrl);
    const staging = !demo && (await isStagingCopy(settings, databaseUrl));

    await build?.();
    const screens = await lifetime.hold(
      () => openScreens(settings, http.server),
      (opened) => opened.close(),
    );
    const {
      ASSENT_ADMIN_KEY: adminKey,
      ASSENT_URL: publicUrl,
      ASSENT_POOLER_URL: poolerUrl,
      ASSENT_LOG_LEVEL: level,
    } = settings;
    const log = createLog(level);
    const assent = await lifetime.hold(
      () =>
        createAssent({
          databaseUrl,
          poolerUrl,
          secret,
          config,
          adminKey,
          publicUrl,
          signOn,
          demo: Boolean(demo),
          staging,
          log,
        }),
      (opened) => opened.close(),
    );
    await demo?.attach(assent, databaseUrl, lifetime);
    const { runtime, auth, worker } = assent;
    await holdMetricsPort(settings, lifetime, runtime, http.server);
    await lifetime.hold(
      () => worker.start(),
      () => worker.stop(),
    );

    const setupPath = demo ? undefined : await auth.setupPath();
    await lifetime.hold(
      () =>
        http.open(
          routes({
            runtime,
            auth,
            jeeflowOrigins: settings.ASSENT_JEEFLOW_ORIGINS,
            screens: screens.getRequestHandler(),
          }),
        ),
      () => Promise.all([http.drain(), subscriptionsOf(runtime).close()]),
    );

    const address = addressOf(settings);
    if (setupPath) console.log(`\nCreate the administrator with this one-time link:\n  ${address}${setupPath}`);
    console.log(`\nAssent is ready at ${address}`);
  });
  console.log("Assent has stopped.");
}
