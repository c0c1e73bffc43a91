import { setTimeout as sleep } from "node:timers/promises";
import { dequal } from "dequal";
import { z } from "zod";
import { within } from "../../runtime/deadline";
import type { ReceiveReply } from "../../runtime/extensions/broker";
import { backoffMs } from "../../runtime/jobs/backoff";
import type { JobHandler } from "../../runtime/jobs/handler";
import { isOutage } from "../../runtime/transaction/outages";
import type { Runtime } from "../../runtime/transaction/runtime";
import { transact } from "../../runtime/transaction/unit-of-work";
import { type ConnectionSettings, connectionsChanged, readSettings } from "./connection-settings";
import { createTransport, transportsOf } from "./open-transports";
import { maxReplyBytes, parseExactly } from "./output";
import { type CheckedReport, checkReport, reportSchema, takeReport } from "./report";
import { BrokerTransport } from "./transports/broker";

/** A save is announced to every process, so this matters only when that message is lost. */
const rereadMs = 30_000;
const reconnecting = { firstDelayMs: 250, maxDelayMs: 10_000 };
const databaseWaitMs = 1_000;
const stopWaitMs = 2_000;

interface Consumer {
  settings: ConnectionSettings;
  halt: AbortController;
  ended: Promise<void>;
}

/** Consumes the reply queue of every broker connection until `signal` aborts. Each process that runs jobs does so. */
export async function consumeReplies(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const consumers = new Map<string, Consumer>();
  let wake = (): void => {};
  runtime.pubsub.subscribe((messages) => {
    if (!messages || messages.includes(connectionsChanged)) wake();
  }, signal);
  signal.addEventListener("abort", () => wake());

  function follow(connections: Map<string, ConnectionSettings>): void {
    for (const [name, { settings, halt }] of consumers) {
      if (dequal(settings, connections.get(name))) continue;
      halt.abort();
      consumers.delete(name);
    }
    for (const [name, settings] of connections) {
      if (!settings.replyQueue || consumers.has(name)) continue;
      const halt = new AbortController();
      consumers.set(name, { settings, halt, ended: keepConsuming(runtime, name, settings, halt.signal) });
    }
    void transportsOf(runtime).close(connections);
  }

  while (!signal.aborted) {
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    // The worker logs that the database is away.
    const connections = await readSettings(runtime.db).catch(() => undefined);
    if (connections && !signal.aborted) follow(connections);
    await within(connections ? rereadMs : databaseWaitMs, woken);
  }
  for (const { halt } of consumers.values()) halt.abort();
  await within(stopWaitMs, Promise.all([...consumers.values()].map(({ ended }) => ended)));
}

/** Consuming has a connection of its own, since a broker that is short of memory stops reading from publishers. */
async function keepConsuming(
  runtime: Runtime,
  connection: string,
  settings: ConnectionSettings,
  signal: AbortSignal,
): Promise<void> {
  const log = runtime.log.child({ connection });
  const transport = createTransport(runtime, settings);
  if (!(transport instanceof BrokerTransport)) {
    log.error("Replies cannot be consumed. Test the connection to see why");
    return;
  }
  const receive: ReceiveReply = async (body) => {
    const report = readReport(runtime.secret, body);
    if ("unreadable" in report) log.warn({ reason: report.unreadable }, "A reply cannot be read, and is set aside");
    else await saveReport(runtime, report, signal);
    return "unreadable" in report ? report : {};
  };
  const halted = new Promise((resolve) => signal.addEventListener("abort", resolve));

  for (let failures = 1; !signal.aborted; failures++) {
    const began = performance.now();
    const ended = transport.consume(receive).then(
      () => "The connection was closed",
      (error) => transport.describe(error),
    );
    const reason = await Promise.race([ended, halted]);
    await transport.close();
    if (signal.aborted) return;
    if (performance.now() - began > 2 * reconnecting.maxDelayMs) failures = 1;
    if (failures === 1) log.error({ reason }, "Consuming replies has stopped. Assent keeps trying to reconnect");
    await sleep(backoffMs(reconnecting, failures), undefined, { signal }).catch(() => {});
  }
}

/** A reply's body is the input of `serviceCall.report`. */
function readReport(secret: string, body: Uint8Array | string): CheckedReport | { unreadable: string } {
  if (body.length > 2 * maxReplyBytes) return { unreadable: "The message is too large." };
  let json: unknown;
  try {
    json = parseExactly(typeof body === "string" ? body : new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch {
    return { unreadable: "The message is not JSON in UTF-8." };
  }
  try {
    return checkReport(secret, reportSchema.parse(json));
  } catch (error) {
    return {
      unreadable: error instanceof z.ZodError ? "The message is not { token, result }." : (error as Error).message,
    };
  }
}

/**
 * Resolves once the report is in the database, and waits while that is away. A report that fails for another reason, as
 * when an interceptor throws, is stored as a job instead, so that it neither holds up the queue nor is lost.
 */
async function saveReport(runtime: Runtime, report: CheckedReport, signal: AbortSignal): Promise<void> {
  const job = { type: "add", kind: "report", instanceId: report.request, payload: report } as const;
  for (;;) {
    signal.throwIfAborted();
    try {
      await transact(runtime, (unit) => takeReport(unit, report)).catch((error) => {
        if (isOutage(error)) throw error;
        return transact(runtime, async ({ pending }) => pending.jobs.push(job));
      });
      return;
    } catch {
      await sleep(databaseWaitMs, undefined, { signal });
    }
  }
}

/** Runs the job of a report that could not be taken when it arrived. */
export const retryReport: JobHandler = async (_, job) => ({
  save: (unit) => takeReport(unit, job.payload as CheckedReport),
});
