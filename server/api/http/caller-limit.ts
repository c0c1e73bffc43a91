import type { IncomingMessage, ServerResponse } from "node:http";
import { performance } from "node:perf_hooks";
import { memoised } from "../../core/definition/memo";
import type { Identity } from "../../features/people/keys/identity";
import type { Runtime } from "../../runtime/transaction/runtime";
import { overloaded } from "../refusals";

/**
 * How many requests one caller may have running. The limit grows by one after a light request, and halves after a heavy
 * one.
 */
const atOnce = { least: 2, first: 4, most: 16 };
/** A request counts as heavy if the process was busy for this long while serving it. */
const heavyMs = 200;
/** A call is also heavy if it took this long in all, as a costly search does, which keeps only the database busy. */
const slowMs = 1_000;
const waitMs = 20_000;
/** Work goes on after a client disconnects, so its request counts as running for this much longer. */
const abandonedMs = 1_000;

interface CallerQueue {
  limit: number;
  running: number;
  waiting: Set<() => void>;
}

const queuesOf = memoised((_: Runtime) => new Map<string, CallerQueue>());

interface Exchange {
  runtime: Runtime;
  request: IncomingMessage;
  response: ServerResponse;
}

/**
 * Waits until the caller may have one more request under way, which lasts until the reply has been sent. So no caller
 * can fill the pool, the event loop or the memory. A caller is a person, with all their sessions and keys, or a key
 * that acts as others. Their streams, such as exports, are counted apart, so that these do not delay their calls.
 */
export function waitForTurn(
  { runtime, request, response }: Exchange,
  identity: Identity,
  kind: "call" | "stream",
): Promise<void> {
  if (response.destroyed) return Promise.reject(overloaded());
  const queues = queuesOf(runtime);
  const actsAsOther = request.headers["assent-act-as"] !== undefined;
  const key = `${kind} ${actsAsOther ? identity.credential : `person ${identity.username}`}`;
  const queue = queues.get(key) ?? { limit: atOnce.first, running: 0, waiting: new Set() };
  queues.set(key, queue);

  function finish(wasHeavy: boolean): void {
    queue.running--;
    queue.limit = wasHeavy
      ? Math.max(atOnce.least, Math.floor(queue.limit / 2))
      : Math.min(atOnce.most, queue.limit + 1);
    for (const next of queue.waiting) {
      if (queue.running >= queue.limit) break;
      next();
    }
    if (queue.running === 0) queues.delete(key);
  }

  function begin(): void {
    queue.running++;
    const began = performance.eventLoopUtilization();
    function end(): void {
      const { active, idle } = performance.eventLoopUtilization(began);
      finish(active > heavyMs || (kind === "call" && active + idle > slowMs));
    }
    response.once("close", () => (response.writableEnded ? end() : setTimeout(end, abandonedMs).unref()));
  }

  if (queue.running < queue.limit) return Promise.resolve(begin());
  return new Promise((resolve, reject) => {
    const timer = setTimeout(giveUp, waitMs);
    function leaveQueue(): void {
      queue.waiting.delete(proceed);
      clearTimeout(timer);
      response.off("close", giveUp);
    }
    function proceed(): void {
      leaveQueue();
      resolve(begin());
    }
    function giveUp(): void {
      leaveQueue();
      reject(overloaded("You have too many calls under way. Try again."));
    }
    queue.waiting.add(proceed);
    response.once("close", giveUp);
  });
}
