import { type Prisma, PrismaClient } from "../generated/client";
import { Adapter, type AdapterOptions, type TransactionRequest } from "./adapter";
import { DiskFull } from "./failures";
import { withLazyHandles } from "./lazy-handles";
import type { PgTransaction } from "./transaction";
import { watchForSilence } from "./watchdog";

export type Tx = Prisma.TransactionClient;

/** How long a disk that was found full counts as full without being tried again. */
const diskCheckMs = 5_000;

/** Prisma on Assent's own driver adapter. */
export class Database {
  readonly prisma: PrismaClient;
  private readonly adapter: Adapter;
  private readonly stopWatching: () => void;

  constructor(private readonly options: AdapterOptions) {
    const { timeouts } = options;
    this.adapter = new Adapter(options);
    this.stopWatching = watchForSilence(this.adapter.connections, options);
    const prisma = new PrismaClient({
      adapter: this.adapter,
      errorFormat: "minimal",
      // The pool gives up first, since only it can tell being full from being unable to connect.
      transactionOptions: { maxWait: timeouts.connectMs + 1_000, timeout: timeouts.transactionMs },
    });
    this.prisma = withLazyHandles(prisma);
  }

  /** Runs `work` in a Prisma interactive transaction. `tx` and `pg` are two ways into that same transaction. */
  transaction<Result>(work: (tx: Tx, pg: PgTransaction) => Promise<Result>, readOnly?: boolean): Promise<Result> {
    const request: TransactionRequest = { readOnly };
    return this.adapter.request.run(request, () =>
      this.prisma.$transaction((tx) => work(tx, request.transaction as PgTransaction)),
    );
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
    await this.prisma
      .$executeRaw`CREATE TEMPORARY TABLE scratch ON COMMIT DROP AS SELECT repeat('x', 1000) FROM generate_series(1, 4000)`.catch(
      () => {},
    );
    if (this.adapter.diskFullAt === failedAt) this.adapter.diskFullAt = undefined;
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.options.pool.end();
    this.stopWatching();
  }
}
