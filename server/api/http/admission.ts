import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getTRPCErrorFromUnknown } from "@trpc/server";
import { limits, megabyte } from "../../core/definition/limits";
import { reply } from "../../machine/json-reply";
import { overloaded } from "../refusals";
import { wireError } from "../routers/errors";
import { bodyLimits } from "./body";

const defaults = {
  /**
   * How many requests may start work at once: each holds one turn. This is twice the size of the database pool, which
   * keeps the pool busy, while the worker and health checks never wait long for a connection.
   */
  turns: 40,
  /** After this long a request gives up its turn and keeps running, so that slow uploads and downloads block nobody. */
  turnMs: 1_000,
  /** The most requests that may be waiting or being served. */
  places: 1_000,
  waitMs: 20_000,
  /** The total size of the large bodies being served. A waiting request's body is not read. */
  bodyBytes: 64 * megabyte,
  /** How long a large body may stop arriving before its request is closed. */
  stallMs: 20_000,
};

export type Capacity = typeof defaults;

/** Node buffers this much of any request by itself, so smaller bodies are not counted. */
const smallBodyBytes = 64 * 1_024;
const largestBodyBytes = bodyLimits.rows.megabytes * megabyte;
const unknownBodyBytes = limits.fileMb * megabyte;
/** A subscription lasts all day and costs little, and a health check must not fail because the process is busy. */
const exempt = /^\/api\/(health|trpc\/live\.changes)(\?|$)/;

interface WaitingRequest {
  request: IncomingMessage;
  start(): void;
  shed(): void;
}

/** The requests that carry one credential. */
interface Caller {
  waiting: Set<WaitingRequest>;
  turns: number;
  served: number;
  maxServed: number;
}

/**
 * Admission control: lets requests through to `serve` a few at a time, and answers 503 to those that do not fit or have
 * waited too long. Callers are served round-robin, oldest request first. No caller gets more than half of the turns or
 * a tenth of the places.
 */
export function admitting(serve: RequestListener, capacity: Partial<Capacity> = {}): RequestListener {
  const { turnMs, waitMs, stallMs, ...free } = { ...defaults, ...capacity };
  const [turnsEach, servedEach] = [Math.ceil(free.turns / 2), Math.ceil(free.places / 10)];
  const callers = new Map<string, Caller>();
  /** The callers with requests waiting. One that is served moves to the end. */
  const queue = new Set<Caller>();

  function callNext(): void {
    for (const caller of queue) {
      if (free.turns === 0) return;
      if (caller.turns >= turnsEach || caller.served >= caller.maxServed) continue;
      for (const waiter of caller.waiting) {
        if (weightOf(waiter.request) > free.bodyBytes) continue;
        waiter.start();
        break;
      }
    }
  }

  /**
   * When every place is taken, the caller with the longest queue loses its newest request, to make room for one with
   * fewer.
   */
  function makeRoomFor(own?: Caller): void {
    const longest = [...queue].reduce((a, b) => (b.waiting.size > (a?.waiting.size ?? 0) ? b : a), own);
    if (longest && longest.waiting.size > (own?.waiting.size ?? 0) + 1) [...longest.waiting].at(-1)?.shed();
  }

  return (request, response) => {
    if (exempt.test(request.url ?? "") && weightOf(request) === 0) return serve(request, response);
    const credential = request.headers.authorization ?? request.headers.cookie ?? "";
    if (free.places === 0) makeRoomFor(callers.get(credential));
    if (free.places === 0) return shed(request, response);

    // All requests with no credential count as one caller. It gets no cap, or a few slow ones would lock out everyone
    // else.
    const maxServed = credential ? servedEach : Infinity;
    const caller = callers.get(credential) ?? { waiting: new Set(), turns: 0, served: 0, maxServed };
    const waiter = { request, start, shed: turnAway };
    let timer = setTimeout(turnAway, waitMs);
    let stage: "waiting" | "in turn" | "past its turn" | "gone" = "waiting";
    let weight = 0;

    function stopWaiting(): void {
      clearTimeout(timer);
      caller.waiting.delete(waiter);
      queue.delete(caller);
      if (caller.waiting.size > 0) queue.add(caller);
    }

    function start(): void {
      stopWaiting();
      stage = "in turn";
      weight = weightOf(request);
      free.turns--;
      free.bodyBytes -= weight;
      caller.turns++;
      caller.served++;
      timer = setTimeout(() => {
        endTurn();
        callNext();
      }, turnMs);
      if (weight > 0) response.setTimeout(stallMs, () => request.complete || request.destroy());
      serve(request, response);
    }

    function endTurn(): void {
      if (stage !== "in turn") return;
      stage = "past its turn";
      free.turns++;
      caller.turns--;
    }

    function turnAway(): void {
      leave();
      shed(request, response);
    }

    function leave(): void {
      if (stage === "gone") return;
      endTurn();
      if (stage === "waiting") stopWaiting();
      else caller.served--;
      stage = "gone";
      free.places++;
      free.bodyBytes += weight;
      if (caller.served + caller.waiting.size === 0) callers.delete(credential);
      callNext();
    }

    response.once("close", () => {
      clearTimeout(timer);
      // Work goes on after a client disconnects, so its place is freed only after a delay.
      if (stage === "waiting" || response.writableEnded) leave();
      else setTimeout(leave, turnMs).unref();
    });
    free.places--;
    callers.set(credential, caller);
    caller.waiting.add(waiter);
    queue.add(caller);
    callNext();
  };
}

/** The most that serving this request can add to memory. */
function weightOf({ headers, complete }: IncomingMessage): number {
  const bytes = headers["transfer-encoding"] ? unknownBodyBytes : Number(headers["content-length"] ?? 0);
  return complete || bytes <= smallBodyBytes ? 0 : Math.min(bytes, largestBodyBytes);
}

function shed(request: IncomingMessage, response: ServerResponse): void {
  const { url = "", headers } = request;
  const cause = overloaded();
  if (headers.accept?.includes("text/html")) return void unavailable(cause.message)(request, response);
  const error = wireError({ error: getTRPCErrorFromUnknown(cause), path: undefined });
  reply(response, 503, url.startsWith("/api/trpc/") ? { error } : { reason: cause.reason, message: cause.message });
}

/** A plain-text 503. A browser shows the message, and reloads the page by itself. */
export function unavailable(message: string): RequestListener {
  const headers = { "Content-Type": "text/plain", Refresh: "2", Connection: "close" };
  return (_request, response) => response.writeHead(503, headers).end(message);
}
