import type { JobChange, NewJob } from "../../db/store/job-change";
import type { Claim } from "../../db/store/job-claim";

/** The worker of this process, as a transaction that writes jobs sees it. */
export interface LocalWorker {
  /** Call it after a commit that made a job due. */
  wake(): void;
  /** Call it before a transaction's last write. It leases the jobs that the worker has room to begin at once. */
  reserve(changes: readonly JobChange[]): JobHandover | undefined;
  /** Call it when that transaction has ended, either way. */
  takeOver(handover: JobHandover, committed: boolean): void;
}

/** The row that the write returns for each job that it stored as leased. */
export interface Leased {
  id: string;
  key: string;
  stopped: boolean;
  weight: number;
  installation: string;
  connectionsRevision: string;
}

/**
 * Jobs that one transaction writes as already claimed, for this process to begin the moment that it commits. They never
 * wait in the queue, but are in the table like any other: if the process dies, their leases run out.
 */
export class JobHandover {
  readonly claims: Claim[] = [];
  readonly madeAt = performance.now();
  private readonly jobs = new Map<string, NewJob>();

  /** Marks up to `slots` of the jobs among `changes` with a lease. */
  constructor(changes: readonly JobChange[], { kinds, slots, leaseMs, hasRoomFor, roomIn }: HandoverOptions) {
    const taken = new Map<string, number>();
    for (const job of changes) {
      if (this.size >= slots) break;
      if (job.type !== "add" || !job.key || !kinds.includes(job.kind) || mustQueue(job)) continue;
      const target = job.connection ?? job.extension;
      if (target && !hasRoomFor(target)) continue;
      if (job.connection !== undefined) {
        const count = (taken.get(job.connection) ?? 0) + 1;
        if (count > roomIn(job.connection)) continue;
        taken.set(job.connection, count);
      }
      job.leaseMs = leaseMs;
      this.jobs.set(job.key, job);
    }
  }

  get size(): number {
    return this.jobs.size;
  }

  readonly receive = (rows: Leased[]): void => {
    for (const { id, key, stopped, weight, installation, connectionsRevision } of rows) {
      const { kind, instanceId, payload, connection, extension } = this.jobs.get(key) as NewJob;
      const request = instanceId === undefined ? null : BigInt(instanceId);
      this.claims.push({
        id: BigInt(id),
        kind,
        instanceId: request,
        payload,
        attempt: 1,
        stopped,
        target: connection ?? extension ?? null,
        weight,
        installation,
        connection: null,
        blockRevision: connection === undefined ? undefined : connectionsRevision,
      });
    }
  };
}

interface HandoverOptions {
  kinds: readonly string[];
  slots: number;
  hasRoomFor(target: string): boolean;
  /** How many more jobs the worker's block of this connection's places can take. */
  roomIn(connection: string): number;
  leaseMs: number;
}

/** Whether a job must wait for a time or for its lane. Only a claim from the queue checks those. */
function mustQueue({ runAt, lane }: NewJob): boolean {
  return runAt !== undefined || lane !== undefined;
}
