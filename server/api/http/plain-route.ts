import type { IncomingMessage, ServerResponse } from "node:http";
import { getTRPCErrorFromUnknown } from "@trpc/server";
import { requireScope, type Scope } from "../../features/people/keys/scopes";
import type { Auth } from "../../features/people/sign-in/auth";
import { reply } from "../../machine/json-reply";
import { refusal } from "../../runtime/refusals";
import type { Runtime } from "../../runtime/transaction/runtime";
import { reqIdOf } from "../log";
import { assentError, wireError } from "../routers/errors";
import { waitForTurn } from "./caller-limit";

export interface Call {
  runtime: Runtime;
  username: string;
  request: IncomingMessage;
  response: ServerResponse;
}

/** A key needs one of these. A file is uploaded for a start, or for a task. */
const scopesByMethod = { GET: ["read"], POST: ["start", "act"] } satisfies Record<string, Scope[]>;

/** Serves what tRPC cannot carry, such as a file, with the same credentials and the same reasons for refusing. */
export async function servePlain(
  { runtime, auth, request, response }: Omit<Call, "username"> & { auth: Auth },
  { method, path }: { method: keyof typeof scopesByMethod; path: string },
  serve: (call: Call) => Promise<void>,
): Promise<void> {
  if (request.method !== method) return void response.writeHead(405, { Allow: method }).end();
  try {
    const identity = await auth.authenticate(request.headers);
    if (!identity) throw refusal("NOT_SIGNED_IN", "Sign in, or send an API key.");
    requireScope(identity, ...scopesByMethod[method]);
    // Uploads are bounded by their bytes, before they get here.
    if (method === "GET") await waitForTurn({ runtime, request, response }, identity, "stream");
    await serve({ runtime, username: identity.username, request, response });
  } catch (cause) {
    // A cancelled transfer is no fault, and nobody is left to tell.
    if (request.readableAborted || response.destroyed) return;
    const error = assentError(getTRPCErrorFromUnknown(cause), runtime.log, { path, reqId: reqIdOf(request) });
    // A file that breaks off must not look whole.
    if (response.headersSent) return void response.destroy();
    const { message, data } = wireError({ error, path });
    reply(response, data.httpStatus, { reason: data.reason, message });
  }
}
