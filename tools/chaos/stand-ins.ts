// The two modules that the run's processes get in place of Assent's own.
import type { RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../server/runtime/extensions/config";

/** The screens would need a build. */
export function openScreens(): { getRequestHandler(): RequestListener; close(): void } {
  return { getRequestHandler: () => (_, response) => response.writeHead(404).end(), close(): void {} };
}

export function loadConfig(): Config {
  return {
    interceptors: {
      // It refuses after the action's writes and its own, so that there is something to roll back.
      promise: {
        async run({ request, tx, refuse }): Promise<void> {
          await tx.$executeRaw`INSERT INTO promised VALUES (${request.id}::bigint)`;
          if (request.form.customer === "nobody") refuse("There is no such customer.");
        },
      },
    },
    listeners: {
      slow: { durable: true, on: { RequestReturned: holdLease, StepOverdue: holdLease } },
      witness: { onOthers: (event) => "comment" in event && event.comment && console.log(`Heard ${event.comment}`) },
    },
  };
}

/** Keeps a job running for a second and says so, so that a fault can hit the process while it holds a lease. */
async function holdLease(): Promise<void> {
  console.log(`Busy until ${Date.now() + 700}`);
  await sleep(1_000);
}
