import { setImmediate } from "node:timers/promises";

const sliceMs = 4;

/** Lets everyone else's calls run, if they have waited long enough. Throws once the work is cancelled. */
export type Breathe = () => Promise<void> | undefined;

export function paced(signal?: AbortSignal): Breathe {
  let since = performance.now();
  async function pause(): Promise<void> {
    await setImmediate();
    since = performance.now();
  }
  return () => {
    signal?.throwIfAborted();
    return performance.now() - since < sliceMs ? undefined : pause();
  };
}
