import { setTimeout as sleep } from "node:timers/promises";

const lookEveryMs = 100;

/**
 * Polls `look` until it returns something truthy, or the deadline has come. An error, as during an outage, counts as
 * nothing.
 */
export async function until<Found>(deadline: number, look: () => Found | Promise<Found>): Promise<Found | undefined> {
  for (; Date.now() < deadline; await sleep(lookEveryMs)) {
    const [outcome] = await Promise.allSettled([look()]);
    if (outcome.status === "fulfilled" && outcome.value) return outcome.value;
  }
}
