import type { Claim } from "../../db/store/job-claim";

/** When the running jobs weigh this many times the capacity, each target's share shrinks by the same factor. */
const busyFactor = 10;
/** When the running jobs weigh this many times the capacity, a slow job with no target no longer frees its slots. */
const fullFactor = 50;

/**
 * Counts a worker's load. A job takes as many slots as it weighs. A slow job frees its slots while it still runs, so
 * that it delays no other. Slow jobs are limited by target instead: each connection, webhook or extension may have only
 * `share` weight running.
 */
export class JobSlots {
  private readonly holdingSlots = new Set<Claim>();
  private readonly byTarget = new Map<string, number>();
  private usedSlots = 0;
  private totalWeight = 0;

  constructor(private readonly capacity: number) {}

  get free(): number {
    return this.capacity - this.usedSlots;
  }

  get share(): number {
    return this.totalWeight < busyFactor * this.capacity ? this.capacity : Math.ceil(this.capacity / busyFactor);
  }

  get taken(): Record<string, number> {
    return Object.fromEntries(this.byTarget);
  }

  hasRoomFor(target: string): boolean {
    return (this.byTarget.get(target) ?? 0) < this.share;
  }

  enter(job: Claim): void {
    this.holdingSlots.add(job);
    this.usedSlots += job.weight;
    this.count(job, job.weight);
  }

  /** Frees the slots of a slow job that is still running. */
  vacate(job: Claim): void {
    if (job.target !== null || this.totalWeight < fullFactor * this.capacity) this.freeSlots(job);
  }

  leave(job: Claim): void {
    this.freeSlots(job);
    this.count(job, -job.weight);
  }

  private freeSlots(job: Claim): void {
    if (this.holdingSlots.delete(job)) this.usedSlots -= job.weight;
  }

  private count({ target }: Claim, weight: number): void {
    this.totalWeight += weight;
    if (target === null) return;
    const total = (this.byTarget.get(target) ?? 0) + weight;
    if (total === 0) this.byTarget.delete(target);
    else this.byTarget.set(target, total);
  }
}
