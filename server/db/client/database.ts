import { type Prisma, PrismaClient } from "../generated/client";
import { Adapter, type AdapterOptions } from "./adapter";
import { DiskFull } from "./failures";
import type { PgTransaction } from "./transaction";
import { watchForSilence } from "./watchdog";

export type Tx = Prisma.TransactionClient;

/** How long a disk that was found full counts as full without being tried again. */
const diskCheckMs = 5_000;

const offeredTransaction = { isolationLevel: "ReadCommitted" } as const;

/** Prisma on Assent's own driver adapter. */
export class Database {
  readonly prisma: PrismaClient;
  private readonly adapter: Adapter;
  private readonly stopWatching: () => void;
  private isConnected = false;
  /** Present while a transaction is being started: the callers who wait to start theirs. */
  private waitingToStart?: (() => void)[];

  constructor(private readonly options: AdapterOptions) {
    const { timeouts } = options;
    this.adapter = new Adapter(options);
    this.stopWatching = watchForSilence(this.adapter.connections, options);
    this.prisma = new PrismaClient({
      adapter: this.adapter,
      errorFormat: "minimal",
      // The pool gives up first, since only it can tell being full from being unable to connect.
      transactionOptions: { maxWait: timeouts.connectMs + 1_000, timeout: timeouts.transactionMs },
    });
  }

  /**
   * Runs `work` in a Prisma interactive transaction. `tx` and `pg` are two ways into that same transaction.
   *
   * Prisma does not tell a callback which of the adapter's transactions is its own. So this opens one itself, and has
   * the adapter hand that to Prisma. Callers take turns at that step, which waits for no I/O.
   */
  async transaction<Result>(work: (tx: Tx, pg: PgTransaction) => Promise<Result>, readOnly?: boolean): Promise<Result> {
    const { prisma, adapter } = this;
    // Connecting sends a statement, so it must not wait for the pool while this call holds a connection.
    if (!this.isConnected) await prisma.$connect();
    this.isConnected = true;
    const pg = await adapter.open(readOnly);

    if (this.waitingToStart) await new Promise<void>((resolve) => this.waitingToStart?.push(resolve));
    this.waitingToStart ??= [];
    adapter.offered = pg;
    let started = false;
    try {
      return await prisma.$transaction((tx) => {
        started = true;
        this.startNext();
        return work(tx, pg);
      }, offeredTransaction);
    } finally {
      if (!started) {
        adapter.offered = undefined;
        this.startNext();
        await pg.rollback();
      }
    }
  }

  private startNext(): void {
    const next = this.waitingToStart?.shift();
    if (next) next();
    else this.waitingToStart = undefined;
  }

  /** Fails, with the cause, unless the server can be reached and would take a write. It changes nothing. */
  async checkWritable(): Promise<void> {
    const { prisma, adapter } = this;
    await prisma.$executeRaw`UPDATE installation SET id = id WHERE false`;
    if (adapter.diskFullAt === undefined) return;
    // Small writes can still fit into pages that exist, so only a write that needs new space proves that there is room.
    if (performance.now() - adapter.diskFullAt > diskCheckMs) await this.writeScratchTable();
    if (adapter.diskFullAt !== undefined) throw new DiskFull();
  }

  private async writeScratchTable(): Promise<void> {
    const failedAt = this.adapter.diskFullAt;
    const writing = this.prisma.$executeRaw`
      CREATE TEMPORARY TABLE scratch ON COMMIT DROP AS SELECT repeat('x', 1000) FROM generate_series(1, 4000)`;
    // If the disk is still full, the adapter notes that. Any other failure says nothing about the disk.
    await Promise.allSettled([writing]);
    if (this.adapter.diskFullAt === failedAt) this.adapter.diskFullAt = undefined;
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.options.pool.end();
    this.stopWatching();
  }
}
