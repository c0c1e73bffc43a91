import type { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";
import type { Logger } from "pino";
import type { KeyCache } from "../auth/key-cache";
import type { DirectoryCache } from "../directory/cache";
import type { Config } from "../extensions/config";
import type { Listeners } from "../extensions/listeners";
import type { Worker } from "../jobs/worker";
import type { Hub } from "../live/hub";
import type { Client } from "../routers/root";
import type { Timeouts } from "../store/database";
import type { PrismaClient } from "../store/generated/client";
import type { Switchboard } from "../store/wire";
import type { Definitions } from "./definitions";
import type { Doorbell } from "./doorbell";
import type { Loan } from "./unit";

/** What the calls of one Assent share. It holds no transaction: that belongs to a `Unit`. */
export interface Runtime {
  db: PrismaClient;
  switchboard: Switchboard;
  pool: pg.Pool;
  secret: string;
  config: Config;
  demo: boolean;
  log: Logger;
  timeouts: Timeouts;
  now(): number;
  directory: DirectoryCache;
  keys: KeyCache;
  definitions: Definitions;
  listeners: Listeners;
  doorbell: Doorbell;
  hub: Hub;
  worker: Pick<Worker, "wake" | "reserve" | "takeOver">;
  /** The transaction that the running application code was lent, if any. */
  loans: AsyncLocalStorage<Loan | undefined>;
  /** Calls procedures in this process. With a loan, they join its transaction or fail. */
  as(username: string, loan?: Loan): Client;
}
