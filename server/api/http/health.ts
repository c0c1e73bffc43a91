import type { ServerResponse } from "node:http";
import { reply } from "../../machine/json-reply";
import type { Runtime } from "../../runtime/transaction/runtime";

export const healthPath = "/api/health";

/** Readiness: whether this process reaches its database. */
export async function serveHealth({ pool }: Runtime, response: ServerResponse): Promise<void> {
  const [{ status }] = await Promise.allSettled([pool.query("SELECT 1")]);
  const ready = status === "fulfilled";
  reply(response, ready ? 200 : 503, { ready });
}
