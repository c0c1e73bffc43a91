import { AsyncLocalStorage } from "node:async_hooks";
import pg from "pg";
import { type Logger, pino } from "pino";
import { type Auth, createAuth } from "./auth/auth";
import { KeyCache } from "./auth/key-cache";
import type { SignOn } from "./auth/sign-on";
import { DirectoryCache } from "./directory/cache";
import { directoryJobs } from "./directory/restaff";
import type { Config } from "./extensions/config";
import { Listeners } from "./extensions/listeners";
import { builtInJobs } from "./jobs/kinds";
import { Worker } from "./jobs/worker";
import { Hub } from "./live/hub";
import { appRouter, type Client } from "./routers/root";
import { Definitions } from "./runtime/definitions";
import { Doorbell } from "./runtime/doorbell";
import { type Lent, lend } from "./runtime/lending";
import type { Runtime } from "./runtime/runtime";
import { transact } from "./runtime/unit";
import { watchForSilence } from "./runtime/watchdog";
import { connect, defaultTimeouts, poolSettings, type Timeouts } from "./store/database";
import { poolerSettings } from "./store/pooler";
import { Switchboard } from "./store/wire";

export interface AssentOptions {
  /** A database that has been migrated. */
  databaseUrl: string;
  /** The same database by way of PgBouncer in transaction mode. `databaseUrl` then takes only one connection. */
  poolerUrl?: string;
  /** Signs sessions and encrypts what is kept secret. At least 32 characters, and the same in every process. */
  secret: string;
  config?: Config;
  /** Epoch milliseconds. */
  now?: () => number;
  log?: Logger;
  poolSize?: number;
  /** Replaces the pool that Assent would make. Build it on `poolSettings`. It is ended by `close`. */
  pool?: pg.Pool;
  timeouts?: Partial<Timeouts>;
  adminKey?: string;
  publicUrl?: string;
  signOn?: SignOn;
  demo?: boolean;
}

export interface Assent {
  runtime: Runtime;
  auth: Auth;
  /** Runs timers, service calls and durable listeners, once it is started. */
  worker: Worker;
  /** Calls procedures with this person's rights. Inside a transaction or an extension, the calls join it. */
  as(username: string): Client;
  /** Commits the application's own SQL and its Assent calls together, or none of them. */
  transaction<Result>(work: (lent: Lent) => Promise<Result>): Promise<Result>;
  /** Waits until the listeners that are not durable have heard of everything committed so far. */
  heard(): Promise<void>;
  close(): Promise<void>;
}

export function createAssent(options: AssentOptions): Assent {
  const { databaseUrl, poolerUrl, secret, config = {}, now = Date.now, adminKey, publicUrl, demo = false } = options;
  if (secret.length < 32) throw new Error("Assent's secret must have at least 32 characters");
  // A database error's details can quote a whole row, hidden fields and all.
  const log = (options.log ?? pino()).child({}, { redact: ["err.meta"] });
  const timeouts = { ...defaultTimeouts, ...options.timeouts };
  const settings = poolerUrl ? poolerSettings(poolerUrl, timeouts) : poolSettings(databaseUrl, timeouts);
  const pool = options.pool ?? new pg.Pool({ ...settings, max: options.poolSize ?? 20 });
  const stopWatching = watchForSilence(pool, timeouts, log);
  const switchboard = new Switchboard();
  const db = connect(pool, timeouts, switchboard, ({ message }) =>
    log.warn(`A database connection was lost: ${message}`),
  );
  const directory = new DirectoryCache(db);
  const listeners = new Listeners(log, timeouts.listenerMs);

  const runtime: Runtime = {
    db,
    switchboard,
    pool,
    secret,
    config,
    demo,
    log,
    timeouts,
    now,
    directory,
    listeners,
    keys: new KeyCache(db, now),
    definitions: new Definitions(),
    doorbell: new Doorbell(pool, log, poolerUrl && databaseUrl),
    hub: new Hub(() => runtime),
    loans: new AsyncLocalStorage(),
    get worker() {
      return worker;
    },
    as: (username, loan) => appRouter.createCaller({ runtime, identity: { username, credential: "embedded" }, loan }),
  };
  const worker: Worker = new Worker(runtime, { ...builtInJobs, ...directoryJobs, listener: listeners.deliver });

  return {
    runtime,
    worker,
    auth: createAuth(runtime, { adminKey, publicUrl, signOn: options.signOn }),
    as: (username) => runtime.as(username),
    transaction: (work) => transact(runtime, (unit) => lend(unit, work)),
    heard: () => listeners.heard(),
    async close() {
      await worker.stop();
      await listeners.heard();
      await runtime.hub.close();
      await runtime.doorbell.close();
      await db.$disconnect();
      await pool.end();
      stopWatching();
    },
  };
}
