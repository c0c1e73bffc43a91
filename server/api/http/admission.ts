import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getTRPCErrorFromUnknown } from "@trpc/server";
import { limits, megabyte } from "../../core/definition/limits";
import { reply } from "../../machine/json-reply";
import { refusal } from "../refusals";
import { wireError } from "../routers/errors";

const defaults = {
  /** Twice the pool: enough to keep it busy, and few enough that the worker and health checks get a connection soon. */
  turns: 40,
  /** A request that takes longer goes on without its turn, so that slow senders and downloads hold nobody up. */
  turnMs: 1_000,
  /** Requests waiting or being served. */
  places: 1_000,
  waitMs: 20_000,
  /** The large bodies being served. A waiting request's body is not read. */
  bodyBytes: 64 * megabyte,
  /** How long a large body may stop arriving before it loses its share. */
  stallMs: 20_000,
};

export type Capacity = typeof defaults;

/** Node reads this much of any request unasked. */
const smallBodyBytes = 64 * 1_024;
const largestBodyBytes = limits.fileMb * megabyte;
/** A subscription lasts all day and costs little, and a busy process is not a sick one. */
const exempt = /^\/api\/(health|trpc\/live\.changes)(\?|$)/;

interface Visitor {
  request: IncomingMessage;
  start(): void;
}

/** Lets requests through to `serve` a few at a time, oldest first, and sheds what would not fit or has waited too long. */
export function admitting(serve: RequestListener, capacity: Partial<Capacity> = {}): RequestListener {
  const { turnMs, waitMs, stallMs, ...free } = { ...defaults, ...capacity };
  const waiting = new Set<Visitor>();

  function callNext(): void {
    for (const visitor of waiting) {
      if (free.turns === 0) return;
      if (weightOf(visitor.request) <= free.bodyBytes) visitor.start();
    }
  }

  /** Takes some of a resource. What it gives hands that back, once. */
  function take(resource: keyof typeof free, amount: number): () => void {
    let held = amount;
    free[resource] -= held;
    return () => {
      if (held === 0) return;
      free[resource] += held;
      held = 0;
      callNext();
    };
  }

  return (request, response) => {
    if (exempt.test(request.url ?? "") && weightOf(request) === 0) return serve(request, response);
    if (free.places === 0) return shed(request, response);

    const held = [take("places", 1)];
    const visitor = { request, start };
    let timer = setTimeout(() => {
      waiting.delete(visitor);
      shed(request, response);
    }, waitMs);

    function start(): void {
      waiting.delete(visitor);
      clearTimeout(timer);
      const weight = weightOf(request);
      const endTurn = take("turns", 1);
      held.push(take("bodyBytes", weight), endTurn);
      timer = setTimeout(endTurn, turnMs);
      if (weight > 0) response.setTimeout(stallMs, () => request.complete || request.destroy());
      serve(request, response);
    }

    function leave(): void {
      for (const giveBack of held) giveBack();
    }

    response.once("close", () => {
      clearTimeout(timer);
      // Hanging up does not stop work that has begun, so it must not make room for more at once.
      if (waiting.delete(visitor) || response.writableEnded) leave();
      else setTimeout(leave, turnMs).unref();
    });
    waiting.add(visitor);
    callNext();
  };
}

/** The most that serving this request can add to memory. A body of unknown length may be as large as any. */
function weightOf({ headers, complete }: IncomingMessage): number {
  const bytes = headers["transfer-encoding"] ? Infinity : Number(headers["content-length"] ?? 0);
  return complete || bytes <= smallBodyBytes ? 0 : Math.min(bytes, largestBodyBytes);
}

function shed(request: IncomingMessage, response: ServerResponse): void {
  const { url = "", headers } = request;
  const cause = refusal("OVERLOADED", "Assent has too much to do. Try again.");
  if (headers.accept?.includes("text/html")) return void unavailable(cause.message)(request, response);
  const error = wireError({ error: getTRPCErrorFromUnknown(cause), path: undefined });
  reply(response, 503, url.startsWith("/api/trpc/") ? { error } : { reason: cause.reason, message: cause.message });
}

/** A browser shows the message, and loads the page again by itself. */
export function unavailable(message: string): RequestListener {
  const headers = { "Content-Type": "text/plain", Refresh: "2", Connection: "close" };
  return (_request, response) => response.writeHead(503, headers).end(message);
}
