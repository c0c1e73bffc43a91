import type { Runtime } from "../../runtime/transaction/runtime";
import type { ConnectionSettings } from "./connection-settings";
import { createTransport } from "./open-transports";
import type { AttemptProblem } from "./trace-view";
import { inTime } from "./transports/transport";

/** Longer than the wait for a socket, so that a host which never answers is reported as unreachable. */
const timeoutMs = 15_000;

export interface ConnectionTest {
  ok: boolean;
  problem?: AttemptProblem;
  /** The HTTP status, if the service answered. */
  status?: number;
  /** A code that narrows the problem down, such as `ENOTFOUND`. It is never the body of a reply. */
  detail?: string;
  durationMs: number;
}

/** Tests a saved connection with a new transport, so that neither an open socket nor a cached token hides a fault. */
export async function tryConnection(runtime: Runtime, settings: ConnectionSettings): Promise<ConnectionTest> {
  const transport = createTransport(runtime, settings);
  const began = performance.now();
  const { problem, status, message } = await inTime(timeoutMs, undefined, (attempt) => transport.test(attempt));
  void transport.close();
  return { ok: !problem, problem, status, detail: message, durationMs: Math.round(performance.now() - began) };
}
