import type { ServerResponse } from "node:http";
import { reply } from "../../machine/json-reply";
import { outageOf } from "../../runtime/transaction/outages";
import type { Runtime } from "../../runtime/transaction/runtime";

export const healthPath = "/api/health";

/** Readiness: whether this process reaches a database that takes writes. If not, the reply names the cause. */
export async function serveHealth({ database }: Runtime, response: ServerResponse): Promise<void> {
  try {
    await database.checkWritable();
    reply(response, 200, { ready: true });
  } catch (error) {
    const { reason, message } = outageOf(error) ?? {};
    reply(response, 503, { ready: false, reason, message });
  }
}
