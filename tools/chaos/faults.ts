import { setTimeout as sleep } from "node:timers/promises";
import type { QueryResultRow } from "pg";
import type { Network } from "../../tests/support/network";
import type { Server } from "./server";
import { type Stage, timeToResume } from "./stage";
import { until } from "./until";

/** Longer than a lease, which lasts 8 seconds. */
const pauseMs = 11_000;
const silenceMs = 6_000;

/** The slow ones come first, so that a run of one round overlaps them with the rest. */
const usualKinds = ["pause", "kill", "silence", "crashDatabase", "stop", "cut", "restartDatabase"] as const;
const brokerKinds = ["killBroker", "restartBroker"] as const;
type Kind = (typeof usualKinds | typeof brokerKinds)[number];

/**
 * Injects faults, and recovers from each as a supervisor would. Faults may overlap, unless they have the same victim.
 */
export class Faults {
  readonly kinds: readonly Kind[];
  readonly done: Record<string, number>;
  readonly resumedAfterMs = { kill: [] as number[], pause: [] as number[] };
  private readonly busy = new Set<unknown>();

  constructor(
    private readonly stage: Stage,
    private readonly network: Network,
  ) {
    this.kinds = stage.broker ? [...usualKinds, ...brokerKinds] : usualKinds;
    this.done = Object.fromEntries(this.kinds.map((kind) => [kind, 0]));
  }

  /** Resolves once the fault has begun. */
  async begin(n: number): Promise<{ kind: Kind; over: Promise<void> }> {
    const { servers, db, broker, dice, deadline } = this.stage;
    const kind = this.kinds[n % this.kinds.length] as Kind;
    const onProcess = kind === "pause" || kind === "kill" || kind === "stop";
    const victim = await until(deadline, () => {
      const candidates = onProcess
        ? servers.filter(({ port, busyUntil }) => port && busyUntil > Date.now())
        : [kind === "silence" ? this.network : kind.endsWith("Broker") ? broker : db];
      const free = candidates.filter((candidate) => !this.busy.has(candidate));
      return free[Math.floor(dice(`victim ${n}`) * free.length)];
    });
    if (!victim) throw new Error(`The run was out of time before fault ${n} found a victim`);

    this.busy.add(victim);
    const over = this[kind](victim as Server).then(() => {
      this.busy.delete(victim);
      this.done[kind] = (this.done[kind] ?? 0) + 1;
    });
    return { kind, over };
  }

  private async pause(server: Server): Promise<void> {
    const [, ms] = await Promise.all([server.pauseUntil(sleep(pauseMs)), timeToResume(this.stage)]);
    this.resumedAfterMs.pause.push(ms);
  }

  private async kill(server: Server): Promise<void> {
    await server.end("SIGKILL");
    const [ms] = await Promise.all([timeToResume(this.stage), server.start()]);
    this.resumedAfterMs.kill.push(ms);
  }

  private async stop(server: Server): Promise<void> {
    await server.end("SIGTERM");
    await server.start();
  }

  private async silence(): Promise<void> {
    this.network.silence();
    await sleep(silenceMs);
    this.network.mend();
  }

  /** Drops connections, both in the network and from within PostgreSQL. */
  private async cut(): Promise<void> {
    this.network.cut();
    await this.query(`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND (state <> 'idle' OR query LIKE 'LISTEN%') AND backend_type = 'client backend'`);
  }

  private async killBroker(): Promise<void> {
    await this.stage.broker?.restart("SIGKILL");
  }

  private async restartBroker(): Promise<void> {
    await this.stage.broker?.restart("SIGTERM");
  }

  private restartDatabase(): Promise<void> {
    return this.shutDown("SIGINT");
  }

  /** An immediate shutdown, after which PostgreSQL recovers from its write-ahead log. */
  private crashDatabase(): Promise<void> {
    return this.shutDown("SIGQUIT");
  }

  /** Signals PostgreSQL, and waits until the process that started this private server has restarted it. */
  private async shutDown(signal: NodeJS.Signals): Promise<void> {
    const postmaster = async (): Promise<number> =>
      Number.parseInt((await this.query("SELECT pg_read_file('postmaster.pid') AS pid"))?.[0]?.pid, 10);
    const before = await postmaster();
    process.kill(before, signal);
    await until(this.stage.deadline, async () => (await postmaster()) !== before);
  }

  private async query(text: string): Promise<QueryResultRow[] | undefined> {
    const { db, deadline } = this.stage;
    return (await until(deadline, () => db.query(text)))?.rows;
  }
}
