import { pino } from "pino";
import { createAssent } from "../../../server/host/assent";
import { cast } from "../company";
import { type Figure, percentile, samples, timeMs } from "./timing";

/**
 * What a change to one person costs: the change, the next call in the same instance of Assent, and the next call in a
 * second instance, which has its own directory in memory as another process would.
 */
export async function changingPeople(databaseUrl: string, secret: string): Promise<Figure[]> {
  const open = (): ReturnType<typeof createAssent> =>
    createAssent({ databaseUrl, secret, log: pino({ level: "error" }) });
  const [first, second] = [open(), open()];
  const [here, there] = [first.as(cast.administrator).directory, second.as(cast.administrator).directory];
  const changes: Record<string, (turn: number) => Promise<unknown>> = {
    "renaming a person": (turn) => here.savePerson({ username: "u500", name: `Renamed ${turn}` }),
    "adding a person": (turn) => here.savePerson({ username: `added${turn}`, name: "Added" }),
  };

  try {
    const figures: Figure[] = [];
    for (const [change, make] of Object.entries(changes)) {
      const elsewhere: number[] = [];
      const own = await samples(20, async (turn) => {
        const ms = await timeMs(() => make(turn).then(() => here.names({ usernames: ["u500"] })));
        elsewhere.push(await timeMs(() => there.names({ usernames: ["u500"] })));
        return ms;
      });
      figures.push(
        { what: `${change}, and the next call`, value: percentile(0.5, own), unit: "ms", budget: 50 },
        { what: `the next call elsewhere after ${change}`, value: percentile(0.5, elsewhere), unit: "ms", budget: 25 },
      );
    }
    return figures;
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}
