import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, ServerResponse } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { admitting, type Capacity, unavailable } from "../../api/http/admission";
import { messageOf, SetupError } from "../../machine/setup-error";
import type { Settings } from "./settings";

const DRAIN_WITHIN_MS = 10_000;
const RETRY_AFTER_SECONDS = 2;
/** Longer than the 60 seconds for which common proxies reuse an idle connection. */
const KEEP_ALIVE_MS = 65_000;

export interface HttpServer {
  server: Server;
  /** Hands requests to `listener` from now on, as fast as it can take them. Until then they get 503. */
  open(listener: RequestListener, capacity?: Partial<Capacity>): void;
  /** Takes no more requests, and lets those under way finish. */
  drain(): Promise<void>;
}

/**
 * Takes the port at once, so that a port in use is reported before the slow part of a start. `prefix` is what the
 * names of the two settings begin with.
 */
export async function listen({ HOST, PORT }: Pick<Settings, "HOST" | "PORT">, prefix = ""): Promise<HttpServer> {
  const underWay = new Set<ServerResponse>();
  let listener = unavailable("Assent is starting.");

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, ServerResponse: Reply }, (request, response) => {
    // Liveness is answered here, since a long migration, an outage or heavy load is no reason to restart the process.
    if (request.url === "/api/live") return void response.writeHead(200, { "Cache-Control": "no-store" }).end();
    underWay.add(response);
    response.once("close", () => underWay.delete(response));
    listener(request, response);
  });
  // Node emits no "close" for a pipelined response that was still queued when its socket closed, so it is emitted here.
  server.on("connection", (socket) =>
    socket.once("close", () => {
      for (const response of underWay) if (response.req.socket === socket && !response.socket) response.emit("close");
    }),
  );
  await once(server.listen(PORT, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === "EADDRINUSE"
        ? `Port ${PORT} is in use: stop what is using it, or set ${prefix}PORT to another.`
        : `Assent cannot listen on ${HOST} at port ${PORT} (${messageOf(error)}): check ${prefix}HOST and ${prefix}PORT.`,
    );
  });

  return {
    server,
    open(ready, capacity): void {
      listener = admitting(ready, capacity);
    },
    async drain(): Promise<void> {
      listener = unavailable("Assent is stopping.");
      server.close();
      // Turn keep-alive off, or a caller's next request on the same connection would be cut off.
      for (const response of underWay) response.shouldKeepAlive = false;
      const finished = Promise.allSettled([...underWay].map((response) => once(response, "close")));
      await Promise.race([finished, pause(DRAIN_WITHIN_MS, undefined, { ref: false })]);
      server.closeAllConnections();
    },
  };
}

/** Every 503 says when to try again, whichever route it comes from. */
class Reply<Request extends IncomingMessage> extends ServerResponse<Request> {
  override writeHead(status: number, ...rest: unknown[]): this {
    if (status === 503) this.setHeader("Retry-After", RETRY_AFTER_SECONDS);
    return super.writeHead(status, ...(rest as []));
  }
}
