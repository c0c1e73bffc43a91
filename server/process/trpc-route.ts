import type { IncomingMessage, ServerResponse } from "node:http";
import { nodeHTTPRequestHandler } from "@trpc/server/adapters/node-http";
import type { Auth } from "../auth/auth";
import { assentError } from "../routers/errors";
import { appRouter } from "../routers/root";
import { contextOf, type Identity } from "../routers/trpc";
import type { Runtime } from "../runtime/runtime";
import { refusal } from "./refusals";

const MAX_BODY_MB = 8;
const MAX_BATCH_CALLS = 100;

export async function serveTrpc(
  { runtime, auth }: { runtime: Runtime; auth: Auth },
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await readBody(request);
  await nodeHTTPRequestHandler({
    router: appRouter,
    path,
    req: Object.assign(request, { body: body ?? "" }),
    res: response,
    maxBatchSize: MAX_BATCH_CALLS,
    // The screens send queries by POST, to keep form values out of addresses and so out of proxies' logs.
    allowMethodOverride: true,
    // Logs the defects that come before any procedure. One that a procedure has explained is not logged again.
    onError: ({ error }) => assentError(error, runtime.log, path),
    async createContext({ info }) {
      if (body === undefined) throw refusal("BODY_TOO_LARGE", `A call may send at most ${MAX_BODY_MB} MB.`);
      const authenticate = (): Promise<Identity | undefined> => auth.authenticate(request.headers);
      const sent = { header: request.headers["idempotency-key"], batched: info.isBatchCall };
      return { ...contextOf(runtime, await authenticate(), sent), authenticate };
    },
  });
}

/**
 * The whole body, or nothing as soon as it passes the limit. tRPC would read it only when a procedure asks for its
 * input, which lets a slow sender hold a transaction open.
 */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_BODY_MB * 2 ** 20) resolve(undefined);
      else chunks.push(chunk);
    });
    request.once("end", () => resolve(Buffer.concat(chunks).toString()));
    request.once("error", reject);
  });
}
