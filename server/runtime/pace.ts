import { performance } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";

const sliceMs = 4;
const longSliceMs = 50;

/** Yields to the event loop if the current time slice is used up. Throws once the work is cancelled. */
export type YieldIfDue = () => Promise<void> | undefined;

/** For a loop whose turns keep the process busy. Time spent waiting, as for the database, does not count. */
export function paced(signal?: AbortSignal): YieldIfDue {
  const busyMs = (): number => performance.eventLoopUtilization().active;
  let [since, due] = [busyMs(), performance.now() + sliceMs];
  async function pause(spentMs: number): Promise<void> {
    // Another's call needs many turns of the event loop, and must not wait for a long slice before each of them.
    await (spentMs < longSliceMs ? setImmediate() : setTimeout(spentMs / 2));
    [since, due] = [busyMs(), performance.now() + sliceMs];
  }
  return () => {
    signal?.throwIfAborted();
    // The clock is much cheaper to read, and busy time cannot run ahead of it.
    if (performance.now() < due) return undefined;
    const spentMs = busyMs() - since;
    return spentMs < sliceMs ? undefined : pause(spentMs);
  };
}
