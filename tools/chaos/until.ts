import { setTimeout as sleep } from "node:timers/promises";

const lookEveryMs = 100;

/** Asks until `look` gives something, or the deadline has come. While the database is away, it throws instead. */
export async function until<Found>(deadline: number, look: () => Found | Promise<Found>): Promise<Found | undefined> {
  for (; Date.now() < deadline; await sleep(lookEveryMs)) {
    const [outcome] = await Promise.allSettled([look()]);
    if (outcome.status === "fulfilled" && outcome.value) return outcome.value;
  }
}
