export interface Backoff {
  firstDelayMs: number;
  maxDelayMs: number;
}

/** Doubles with each failure up to the cap. Half of the wait is random, so jobs that failed together drift apart. */
export function backoffMs({ firstDelayMs, maxDelayMs }: Backoff, failures: number): number {
  const ceiling = Math.min(maxDelayMs, firstDelayMs * 2 ** (failures - 1));
  return Math.ceil((ceiling * (1 + Math.random())) / 2);
}
