import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type DestinationStream, type LevelWithSilent, type Logger, pino } from "pino";
import { redactedError } from "./redacted-error";

const SLOW_MS = 2_000;
const ID_HEADER = "x-request-id";
const plainId = /^[\w.:=-]{1,128}$/;

/** One JSON object a line, by default on standard output. */
export function createLog(level: LevelWithSilent, destination?: DestinationStream): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    { level, formatters, serializers: { err: redactedError }, timestamp: pino.stdTimeFunctions.isoTime },
    destination,
  );
}

/** The id that `logRequest` gave an HTTP request. */
export function reqIdOf({ headers }: Pick<IncomingMessage, "headers">): string | undefined {
  return headers[ID_HEADER] as string | undefined;
}

/** Gives an HTTP request an id, unless a proxy has, and logs how it ends. The query is left out: it may hold a form. */
export function logRequest(log: Logger, request: IncomingMessage, response: ServerResponse): void {
  const given = reqIdOf(request);
  const reqId = given && plainId.test(given) ? given : randomUUID();
  request.headers[ID_HEADER] = reqId;
  response.setHeader("X-Request-Id", reqId);

  const { method } = request;
  const path = pathOf(request);
  whenAnswered(response, (ms) => {
    const level = ms < SLOW_MS ? "debug" : "warn";
    if (!log.isLevelEnabled(level)) return;
    const line = { reqId, method, path: path.slice(0, 200), status: statusOf(response), ms: Math.round(ms) };
    log[level](line, level === "warn" ? "A slow HTTP request" : "An HTTP request");
  });
}

export function pathOf({ url = "" }: IncomingMessage): string {
  return url.split("?", 1)[0] ?? "";
}

/**
 * Calls back with the time that a response took. Subscriptions are skipped, since they last as long as the client
 * likes.
 */
export function whenAnswered(response: ServerResponse, report: (ms: number) => void): void {
  const began = performance.now();
  response.on("close", () => {
    if (response.getHeader("content-type") !== "text/event-stream") report(performance.now() - began);
  });
}

/** 499 is the usual name for a caller who left before the answer. */
export function statusOf({ headersSent, statusCode }: ServerResponse): number {
  return headersSent ? statusCode : 499;
}
