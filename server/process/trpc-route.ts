import type { IncomingMessage, ServerResponse } from "node:http";
import { nodeHTTPRequestHandler } from "@trpc/server/adapters/node-http";
import type { Auth } from "../auth/auth";
import { reqIdOf } from "../monitoring/log";
import { assentError } from "../routers/errors";
import { appRouter } from "../routers/root";
import { contextOf, type Identity } from "../routers/trpc";
import type { Runtime } from "../runtime/runtime";
import { bodyTooLarge, MAX_IMPORTED_VALUES, readBody } from "./body";

const MAX_BATCH_CALLS = 100;

export async function serveTrpc(
  { runtime, auth }: { runtime: Runtime; auth: Auth },
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const reqId = reqIdOf(request);
  const body = await readBody(request, path === "directory.import" ? MAX_IMPORTED_VALUES : undefined);
  await nodeHTTPRequestHandler({
    router: appRouter,
    path,
    req: Object.assign(request, { body: body ?? "" }),
    res: response,
    maxBatchSize: MAX_BATCH_CALLS,
    // The screens send queries by POST, to keep form values out of addresses and so out of proxies' logs.
    allowMethodOverride: true,
    // Logs the defects that come before any procedure. One that a procedure has explained is not logged again.
    onError: ({ error }) => assentError(error, runtime.log, { path, reqId }),
    async createContext({ info }) {
      if (body === undefined) throw bodyTooLarge();
      const authenticate = (): Promise<Identity | undefined> => auth.authenticate(request.headers);
      const sent = { header: request.headers["idempotency-key"], batched: info.isBatchCall, reqId };
      return { ...contextOf(runtime, await authenticate(), sent), authenticate };
    },
  });
}
